// More places where lines may break, from a dictionary or from rules of your own.
#pragma once

#include "fonts.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class BreakHook {
public:
    virtual ~BreakHook() = default;
    virtual void add(View<const char32_t> text, View<bool> before) = 0;
};

template <class HookFn> class BreakHookOf final : public BreakHook {
public:
    explicit BreakHookOf(HookFn fn) : fn_(std::move(fn)) {}
    void add(View<const char32_t> text, View<bool> before) override { fn_(text, before); }

private:
    HookFn fn_;
};

Result<void> install_break_hook(Fonts& fonts, Owned<BreakHook> hook);

} // namespace detail

/// Keeps `hook(View<const char32_t> text, View<bool> before)`, in place of any earlier one. It is given a paragraph
/// that has to wrap, a long one in parts that end at spaces, and sets `before[i]` where a line may also break before
/// `text[i]`. It must always give one text the same answer, and must not use the fonts. Setting it makes layouts stale.
template <class HookFn> Result<void> set_break_hook(Fonts& fonts, HookFn hook) {
    return detail::install_break_hook(fonts,
                                      make_owned<detail::BreakHookOf<HookFn>>(fonts.allocator(), std::move(hook)));
}

} // namespace v0
} // namespace glyphcache
