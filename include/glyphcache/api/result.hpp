// Errors as values: a stable name, and a message that names the cause.
#pragma once

#include "config.hpp"

#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <new>
#include <utility>

namespace glyphcache {
inline namespace v0 {

enum class Errc : std::uint8_t {
    invalid_value = 1,  ///< a number or an option that makes no sense, such as a NaN size
    limit_exceeded,     ///< past one of `limits`
    file_unreadable,    ///< a file could not be opened or read
    not_a_font,         ///< the bytes are no kind of font that we know
    unsupported_format, ///< a kind of font that this loader cannot draw; the message names the way out
    damaged_font,       ///< a table or a line of the font is cut short or contradicts itself
    damaged_glyph,      ///< one glyph is unusable, and the rest of its font is not affected
    image_failed,       ///< a picture could not be loaded or decoded
    unknown_font,       ///< no font has this name
    stale_font,         ///< the handle is empty, unloaded, or from another registry
    no_page,            ///< the cache has no page to draw into
    atlas_full,         ///< every glyph in the atlas is needed by this frame or one in flight
    glyph_too_large,    ///< the glyph is larger than any page
    over_budget,        ///< this frame has rasterised all that its budget allows
    reentered,          ///< called from inside one of the cache's own callbacks
    backend_failed,     ///< a graphics library refused
};

/// The enumerator's own spelling, such as "atlas_full".
inline const char* name_of(Errc code) {
    static constexpr const char* names[] = {
        "invalid_value",      "limit_exceeded", "file_unreadable", "not_a_font",
        "unsupported_format", "damaged_font",   "damaged_glyph",   "image_failed",
        "unknown_font",       "stale_font",     "no_page",         "atlas_full",
        "glyph_too_large",    "over_budget",    "reentered",       "backend_failed"};
    const unsigned index = static_cast<unsigned>(code) - 1;
    return index < sizeof names / sizeof *names ? names[index] : "unknown";
}

/// Holds its message itself, so making one allocates nothing. A message is cut at 318 bytes.
class Error {
public:
    /// Formats the message as printf does.
    GLYPHCACHE_COLD GLYPHCACHE_PRINTF(3, 4) Error(Errc code, const char* format, ...) : code_(code) {
        std::va_list arguments;
        va_start(arguments, format);
        std::vsnprintf(message_, sizeof message_, format, arguments);
        va_end(arguments);
    }

    [[nodiscard]] Errc code() const { return code_; }
    [[nodiscard]] const char* name() const { return name_of(code_); }
    [[nodiscard]] const char* message() const { return message_; }

private:
    char message_[319] = {};
    Errc code_;
};

namespace detail {
/// Out of line, so that passing an error on costs each caller one call and not 320 bytes of moves.
GLYPHCACHE_COLD GLYPHCACHE_NOINLINE inline void copy_error(Error* to, const Error& from) { new (to) Error(from); }
} // namespace detail

/// A value or an Error. Test it before use: asking for the one that it doesn't hold asserts.
template <class T> class [[nodiscard]] Result {
public:
    Result(const T& value) : value_(value), ok_(true) {}
    Result(T&& value) : value_(std::move(value)), ok_(true) {}
    explicit Result(std::in_place_t) : value_(), ok_(true) {}
    Result(const Error& error) : ok_(false) { detail::copy_error(&error_, error); }
    Result(const Result& other) : ok_(other.ok_) { take(other); }
    Result(Result&& other) noexcept : ok_(other.ok_) { take(std::move(other)); }
    Result& operator=(Result other) noexcept {
        if (ok_) value_.~T();
        ok_ = other.ok_;
        take(std::move(other));
        return *this;
    }
    ~Result() {
        if (ok_) value_.~T();
    }

    [[nodiscard]] bool ok() const { return ok_; }
    explicit operator bool() const { return ok_; }

    T& operator*() & { return *operator->(); }
    const T& operator*() const& { return *operator->(); }
    T operator*() && { return std::move(*operator->()); }
    T* operator->() {
        GLYPHCACHE_ASSERT(ok_);
        return &value_;
    }
    const T* operator->() const {
        GLYPHCACHE_ASSERT(ok_);
        return &value_;
    }
    [[nodiscard]] const Error& error() const {
        GLYPHCACHE_ASSERT(!ok_);
        return error_;
    }

private:
    template <class Other> void take(Other&& other) {
        if (ok_)
            new (&value_) T(std::forward<Other>(other).value_);
        else
            detail::copy_error(&error_, other.error_);
    }

    union {
        T value_;
        Error error_;
    };
    bool ok_;
};

/// Success, written `return {};`, or an Error.
template <> class [[nodiscard]] Result<void> {
public:
    Result() : nothing_(0), ok_(true) {}
    Result(const Error& error) : ok_(false) { detail::copy_error(&error_, error); }

    [[nodiscard]] bool ok() const { return ok_; }
    explicit operator bool() const { return ok_; }
    [[nodiscard]] const Error& error() const {
        GLYPHCACHE_ASSERT(!ok_);
        return error_;
    }

private:
    union {
        char nothing_;
        Error error_;
    };
    bool ok_;
};

} // namespace v0
} // namespace glyphcache

/// Returns the error of a failed Result from the enclosing function.
#define GLYPHCACHE_TRY(expression)                                                                                     \
    do {                                                                                                               \
        if (const auto& glyphcache_tried = (expression); !glyphcache_tried) return glyphcache_tried.error();           \
    } while (false)
