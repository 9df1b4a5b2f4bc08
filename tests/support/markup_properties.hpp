// What the parsing of any markup must obey. The tests and the fuzzer share it.
#pragma once

#include <glyphcache/glyphcache.hpp>

#include <string>
#include <vector>

namespace test {

namespace gc = glyphcache;

/// One definition of each kind. False if any is refused.
inline bool define_samples(gc::Markup& markup, gc::Font title) {
    return markup.define_style("quest", [](gc::Style& style) { style.colour(gc::Colour::rgb(0xFFC94D)).italic(); }) &&
           markup.define_tag("wave") && markup.define_tag("shake") && markup.define_event("pause") &&
           markup.define_font("Title Font", title) && markup.define_icon("coin", 0xE000);
}

inline std::vector<gc::MarkupDoubt> doubts_in(const gc::Markup& markup, gc::TextView source,
                                              gc::View<const gc::MarkupArgument> arguments = {}) {
    std::vector<gc::MarkupDoubt> doubts;
    const auto count = markup.list_doubts(source, arguments, [&](gc::MarkupDoubt doubt) { doubts.push_back(doubt); });
    if (!count || *count != doubts.size()) std::abort();
    return doubts;
}

inline std::string offsets_fault(const gc::StyledText& text, std::size_t markup_size) {
    const std::size_t size = text.text().size();
    for (std::size_t offset = 0, reached = 0; offset <= size; ++offset) {
        const std::size_t mapped = text.markup_offset(offset);
        if (mapped < std::exchange(reached, mapped) || mapped > markup_size) return "markup offsets never decrease";
    }
    for (std::size_t offset = 0, reached = 0; offset <= markup_size; ++offset) {
        const std::size_t mapped = text.text_offset(offset);
        if (mapped < std::exchange(reached, mapped) || mapped > size) return "text offsets never decrease";
    }
    return text.markup_offset(size) == markup_size && text.text_offset(markup_size) == size ? "" : "the ends agree";
}

inline std::string ranges_fault(const gc::StyledText& text) {
    for (std::size_t index = 0, reached = 0; index < text.tag_count(); ++index) {
        const gc::TaggedRange range = text.tag(index);
        if (range.begin < std::exchange(reached, range.begin) || range.end < range.begin ||
            range.end > text.text().size())
            return "ranges are in order, and inside the text";
        if (range.begin == range.end) continue;
        if (!text.tag_at(range.begin, range.name) || !text.tag_at(range.end - 1, range.name))
            return "a range is found at both its ends";
    }
    return "";
}

/// The first rule that is broken, or the empty string.
inline std::string markup_fault(gc::Fonts& fonts, const gc::Markup& markup, gc::TextView source, const gc::Style& base,
                                gc::TextView name) {
    const gc::MarkupArgument arguments[] = {{"name", name}};
    gc::StyledText text;
    if (!markup.parse(source, base, text, arguments)) return "any markup parses";
    if (const auto measured = gc::measure(fonts, text, base); !measured) return measured.error().message();
    if (std::string fault = offsets_fault(text, source.size()) + ranges_fault(text); !fault.empty()) return fault;

    std::size_t reached = 0;
    for (const gc::MarkupDoubt& doubt : doubts_in(markup, source, arguments)) {
        if (doubt.begin < std::exchange(reached, doubt.begin) || doubt.end <= doubt.begin || doubt.end > source.size())
            return "doubts are in order, and inside the markup";
    }

    std::string escaped;
    markup.escape(source, escaped);
    const bool is_plain = markup.parse(escaped, base, text, arguments) && gc::RichText(text).spans.empty() &&
                          text.tag_count() == 0 && doubts_in(markup, escaped).empty();
    return is_plain && text.text() == gc::StyledText().add(source).text() ? "" : "escaped text parses to itself";
}

} // namespace test
