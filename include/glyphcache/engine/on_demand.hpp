// Fallbacks that the user's callback finds when a character turns out to be missing.
#pragma once

#include "fonts.hpp"
#include "instances.hpp"

namespace glyphcache {
inline namespace v0 {

namespace detail {

/// Asks the user once for each character, and keeps the fonts that come back for every chain to use.
class FontsOnDemand final : public FallbackFinder {
public:
    FontsOnDemand(Registry& fonts, Owned<SourceFinder> user)
        : fonts_(fonts), user_(std::move(user)), found_(fonts.allocator()), asked_(fonts.allocator()) {}

    ChainLink find(char32_t codepoint, CharProperties properties) override {
        for (const Font font : found_) {
            if (has(font, codepoint)) return link_to(font);
        }
        if (!note_asked(codepoint)) return {};
        Owned<Source> source = user_->find({codepoint, properties.emoji_presentation()});
        if (!source) return {};
        const Result<Font> font = fonts_.add({}, std::move(source));
        if (!font) {
            fonts_.last_damage = font.error();
            return {};
        }
        vary_layout(fonts_.face(*font), fonts_.allocator());
        fonts_.note_fallback(found_.push_back(*font));
        return has(*font, codepoint) ? link_to(*font) : ChainLink();
    }

private:
    [[nodiscard]] bool has(Font font, char32_t codepoint) const {
        return fonts_.holds(font) && fonts_.face(font).existing(fonts_.face(font).source().glyph_id(codepoint)) != 0;
    }
    [[nodiscard]] ChainLink link_to(Font font) const {
        return {&fonts_.face(font), Registry::index_of(font), Registry::index_of(font)};
    }

    /// False if it has been asked for before.
    bool note_asked(char32_t codepoint) {
        if (codepoint / 8 >= asked_.size()) asked_.resize(codepoint / 8 + 1);
        const auto bit = static_cast<std::uint8_t>(1U << codepoint % 8);
        return (std::exchange(asked_[codepoint / 8], static_cast<std::uint8_t>(asked_[codepoint / 8] | bit)) & bit) ==
               0;
    }

    Registry& fonts_;
    Owned<SourceFinder> user_;
    Vector<Font> found_;
    Vector<std::uint8_t> asked_; // a bit for each codepoint
};

} // namespace detail

GLYPHCACHE_COLD GLYPHCACHE_API Result<void> Fonts::set_finder(Owned<detail::SourceFinder> finder) {
    detail::Registry& registry = state_->registry();
    const detail::Visit visit(registry);
    GLYPHCACHE_TRY(visit);
    registry.set_fallback_finder(make_owned<detail::FontsOnDemand>(allocator(), registry, std::move(finder)));
    return {};
}

GLYPHCACHE_COLD GLYPHCACHE_API Result<Owned<Source>> open_font_file(TextView path, const FontOptions& options,
                                                                    const Allocator& allocator) {
    detail::Vector<std::uint8_t> storage(allocator);
    GLYPHCACHE_TRY(detail::read_file(path, storage));
    const Bytes bytes = storage;
    Result<Owned<Source>> source = detail::open_sfnt(bytes, std::move(storage), options, allocator);
    if (!source || !values_of(options).add_instance) return source;
    return detail::vary_by_options(**source, values_of(options), allocator);
}

} // namespace v0
} // namespace glyphcache
