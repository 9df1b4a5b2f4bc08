// A borrowed callable, by which a template hands the user's code to a compiled function.
#pragma once

namespace glyphcache {
inline namespace v0 {
namespace detail {

template <class Signature> class Callback;

template <class Returned, class... Arguments> class Callback<Returned(Arguments...)> {
public:
    /// `callable` must outlive the callback.
    template <class Fn>
    Callback(const Fn& callable)
        : callable_(&callable), call_([](const void* fn, Arguments... arguments) -> Returned {
              return (*static_cast<const Fn*>(fn))(arguments...);
          }) {}

    Returned operator()(Arguments... arguments) const { return call_(callable_, arguments...); }

private:
    const void* callable_;
    Returned (*call_)(const void*, Arguments...);
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
