// The base of every class of options that are set by name.
#pragma once

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Keeps the values out of the public API, so that more can come without a break.
template <class Derived, class Values> class Options {
protected:
    template <class T> Derived& set(T& member, const T& value) {
        member = value;
        return static_cast<Derived&>(*this);
    }
    friend const Values& values_of(const Options& options) { return options.values_; }

    Values values_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
