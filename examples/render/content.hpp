// The text with its --markup parsed, at the size that --fit finds.
#pragma once

#include "font_chain.hpp"

class Content {
public:
    /// `<font=NAME>` names a --font or --family by its file's stem.
    Content(const Arguments& flags, const FontChain& chain, const Settings& settings)
        : source_(read_text(flags)), has_markup_(flags.has("markup")), settings_(settings) {
        if (!has_markup_) return;
        gc::Markup markup;
        for (const auto& [name, font] : chain.by_stem()) or_throw(markup.define_font(name, font));
        or_throw(markup.list_doubts(source_, {}, [](const gc::MarkupDoubt& doubt) {
            complain("warning: the markup at byte " + std::to_string(doubt.begin) + ": " + doubt.message());
        }));
        or_throw(markup.parse(source_, settings.style, styled_));
    }

    void lay_out(gc::Fonts& fonts, gc::TextLayout& layout) {
        const gc::RichText text = has_markup_ ? gc::RichText(styled_) : gc::RichText(source_);
        if (settings_.fit) or_throw(fitted_.fit(fonts, text, settings_.style, *settings_.fit));
        const gc::RichText shown = settings_.fit ? gc::RichText(fitted_) : text;
        const gc::Style& style = settings_.fit ? fitted_.style() : settings_.style;
        or_throw(layout.lay_out(fonts, shown, style));
        largest_size_ = style.size();
        for (const gc::Span& span : shown.spans) largest_size_ = std::max(largest_size_, span.style.size());
    }

    /// Null without --fit.
    [[nodiscard]] const gc::FittedText* fitted() const { return settings_.fit ? &fitted_ : nullptr; }
    [[nodiscard]] float largest_size() const { return largest_size_; }
    /// From an offset in the layout to one in the text as it was given.
    [[nodiscard]] std::size_t source_offset(std::size_t offset) const {
        return has_markup_ ? styled_.markup_offset(offset) : offset;
    }

private:
    std::string source_;
    bool has_markup_;
    const Settings& settings_;
    gc::StyledText styled_;
    gc::FittedText fitted_;
    float largest_size_ = 0;
};
