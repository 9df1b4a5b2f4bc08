// What a Fonts object owns: the registry, and the layout and painting that need no cache.
#pragma once

#include "../api/fonts.hpp"
#include "../cache/picture_maker.hpp"
#include "../core/spike_watch.hpp"
#include "../layout/typesetter.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class FontsState {
public:
    GLYPHCACHE_COLD explicit FontsState(const Allocator& allocator)
        : registry_(allocator), typesetter_(allocator), scratch_(allocator) {}

    [[nodiscard]] Registry& registry() { return registry_; }
    [[nodiscard]] const Registry& registry() const { return registry_; }
    [[nodiscard]] Typesetter& typesetter() { return typesetter_; }

    /// Lends out the layout that lasts only as long as the call that makes it.
    class Scratch {
    public:
        explicit Scratch(FontsState& state) : layout(state.scratch_), state_(state) {}
        Scratch(const Scratch&) = delete;
        Scratch& operator=(const Scratch&) = delete;
        ~Scratch() {
            if (GLYPHCACHE_UNLIKELY(layout.items.size() + layout.lines.size() + layout.runs.size() > 256))
                state_.note_long_text();
        }

        Result<void> lay_out(const RichText& text, const StyleValues& style, const Demand& demand = {}) {
            return state_.typesetter_.lay_out(state_.registry_, text, style, layout, demand);
        }

        Layout& layout;

    private:
        FontsState& state_;
    };

    /// Call it after laying a text out into any other layout.
    GLYPHCACHE_NOINLINE void note_long_text(const Layout& layout) {
        spikes_.note_need(layout.items.size() * sizeof(Item) + layout.lines.size() * sizeof(Line) +
                          layout.runs.size() * sizeof(StyleRun) + layout.styles.size() * sizeof(ResolvedStyle));
        if (working_memory() > SpikeWatch::huge) release_memory();
    }

    void end_frame() {
        if (spikes_.should_release_after_frame(working_memory())) release_memory();
    }

    /// For painting a text without a cache.
    PictureMaker& picture_maker() {
        if (!picture_maker_) picture_maker_ = make_owned<PictureMaker>(registry_.allocator(), registry_.allocator());
        return *picture_maker_;
    }
    /// There may be no frames here, so the memory of a large picture is given back as soon as its text is painted.
    void finish_painting() {
        if (picture_maker_ && picture_maker_->memory() > SpikeWatch::modest) picture_maker_ = {};
    }

private:
    void note_long_text() { note_long_text(scratch_); }
    [[nodiscard]] std::size_t working_memory() const { return scratch_.memory() + typesetter_.memory(); }

    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE void release_memory() {
        scratch_.release_memory();
        typesetter_.release_memory();
    }

    Registry registry_;
    Typesetter typesetter_;
    Layout scratch_;
    SpikeWatch spikes_;
    Owned<PictureMaker> picture_maker_;
};

using Visit = Registry::Visit;

/// For the many calls that name one font.
inline Result<void> validate_call(const Visit& visit, const Registry& fonts, Font font) {
    GLYPHCACHE_TRY(visit);
    return fonts.validate(font);
}

/// Fonts::add for a source that is known to be no instance of a variable font, which spares a program that code.
GLYPHCACHE_COLD inline Result<Font> add_unvaried(Fonts& fonts, std::string_view name, Owned<Source> source) {
    Registry& registry = state_of(fonts).registry();
    const Visit visit(registry);
    GLYPHCACHE_TRY(visit);
    return registry.add(name, std::move(source));
}

} // namespace detail
} // namespace v0
} // namespace glyphcache
