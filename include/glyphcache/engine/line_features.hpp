// The parts of layout that a program compiles only if it names them; see StyleCode.
#pragma once

#include "../layout/flow/flow_composer.hpp"
#include "fonts_state.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

GLYPHCACHE_API LineEnd fit_line(LineSetter& setter) { return setter.fit(); }
GLYPHCACHE_API void end_with_ellipsis(LineSetter& setter, Line& line) { setter.add_ellipsis_to(line); }

GLYPHCACHE_API Result<void> set_with_composer(Typesetter& typesetter, Composition& work, const Demand& demand) {
    FlowComposer composer(work, typesetter.composer_memory(), typesetter.break_hook());
    work.composer = &composer;
    Result<void> result = typesetter.set_text(work, demand);
    work.composer = nullptr;
    return result;
}

GLYPHCACHE_COLD GLYPHCACHE_API Result<void> install_break_hook(Fonts& fonts, Owned<BreakHook> hook) {
    FontsState& state = state_of(fonts);
    const Visit visit(state.registry());
    GLYPHCACHE_TRY(visit);
    state.typesetter().install(std::move(hook), set_with_composer);
    state.registry().make_layouts_stale();
    return {};
}

} // namespace detail
} // namespace v0
} // namespace glyphcache
