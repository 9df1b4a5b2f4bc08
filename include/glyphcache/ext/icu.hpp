// Line breaks between the words of Thai, Lao, Khmer and Burmese, from ICU's dictionaries. Link with icuuc.
#pragma once

#include "../glyphcache.hpp"

#include <unicode/ubrk.h>
#include <unicode/uchar.h>

#include <memory>
#include <vector>

namespace glyphcache {
inline namespace v0 {

/// A hook for set_break_hook, which one of your own can also call. It adds only the breaks that need a dictionary,
/// and leaves all others to the core, so they don't change with ICU's version.
class IcuBreaks {
public:
    /// Fails if ICU cannot load its data.
    static Result<IcuBreaks> open() {
        UErrorCode status = U_ZERO_ERROR;
        Iterator iterator(ubrk_open(UBRK_LINE, "", nullptr, 0, &status));
        if (U_FAILURE(status) != 0)
            return Error(Errc::backend_failed, "ICU has no line breaker to give: %s", u_errorName(status));
        return IcuBreaks(std::move(iterator));
    }

    void operator()(View<const char32_t> text, View<bool> before) {
        for (std::size_t first = 0, end = 0; first < text.size(); first = ++end) {
            while (end < text.size() && needs_dictionary(text[end])) ++end;
            if (end - first > 1) find_words(text.slice(first, end - first), before.slice(first, end - first));
        }
    }

private:
    struct Closer {
        void operator()(UBreakIterator* iterator) const { ubrk_close(iterator); }
    };
    using Iterator = std::unique_ptr<UBreakIterator, Closer>;

    explicit IcuBreaks(Iterator iterator) : iterator_(std::move(iterator)) {}

    /// Class SA of UAX #14. Each that has a dictionary is one unit of UTF-16.
    static bool needs_dictionary(char32_t codepoint) {
        return codepoint >= 0xE00 && codepoint <= 0xFFFF &&
               u_getIntPropertyValue(static_cast<UChar32>(codepoint), UCHAR_LINE_BREAK) == U_LB_COMPLEX_CONTEXT;
    }

    void find_words(View<const char32_t> letters, View<bool> before) {
        units_.clear();
        for (const char32_t letter : letters) units_.push_back(static_cast<UChar>(letter));
        const auto length = static_cast<std::int32_t>(units_.size());
        UErrorCode status = U_ZERO_ERROR;
        ubrk_setText(iterator_.get(), units_.data(), length, &status);
        if (U_FAILURE(status) != 0) return;
        for (std::int32_t at = ubrk_next(iterator_.get()); at != UBRK_DONE && at < length;
             at = ubrk_next(iterator_.get()))
            before[static_cast<std::size_t>(at)] = true;
    }

    Iterator iterator_;
    std::vector<UChar> units_;
};

/// Lets Thai, Lao, Khmer and Burmese wrap between their words. It sets the hook of set_break_hook.
inline Result<void> use_icu_breaks(Fonts& fonts) {
    Result<IcuBreaks> breaks = IcuBreaks::open();
    GLYPHCACHE_TRY(breaks);
    return set_break_hook(fonts, std::move(*breaks));
}

} // namespace v0
} // namespace glyphcache
