// Ligatures, complex scripts and right-to-left text, for fonts of every kind. Link with harfbuzz and fribidi.
#pragma once

#include "../glyphcache.hpp"
#include "harfbuzz/bidi.hpp"
#include "harfbuzz/source_font.hpp"

#include <map>
#include <string>

namespace glyphcache {
inline namespace v0 {

struct FontFeature {
    Tag tag = 0;
    std::uint32_t value = 1;
};

class HarfBuzzOptions {
public:
    /// Turns an OpenType feature on, off with 0, or to one of its alternates. The last word on a feature holds.
    HarfBuzzOptions& feature(Tag tag, std::uint32_t value = 1) {
        features_.push_back({tag, value});
        return *this;
    }
    /// A BCP 47 tag such as "sr" or "zh-Hant", which chooses a font's local forms. By default there is none,
    /// whatever the process's locale.
    HarfBuzzOptions& language(std::string_view tag) {
        language_ = tag;
        return *this;
    }
    /// Of every paragraph. The default is Direction::automatic.
    HarfBuzzOptions& direction(Direction way) {
        direction_ = way;
        return *this;
    }

    [[nodiscard]] View<const FontFeature> features() const { return features_; }
    [[nodiscard]] std::string_view language() const { return language_; }
    [[nodiscard]] Direction direction() const { return direction_; }

private:
    std::vector<FontFeature> features_;
    std::string language_;
    Direction direction_ = Direction::automatic;
};

namespace harfbuzz_detail {

class HarfBuzzShaper final : public Shaper {
public:
    explicit HarfBuzzShaper(const HarfBuzzOptions& options)
        : language_(hb_language_from_string(std::string(options.language()).c_str(), -1)),
          direction_(options.direction()) {
        for (const FontFeature& feature : options.features()) {
            features_.push_back({feature.tag, feature.value, 0, to_the_end});
            if (feature.tag == make_tag("kern")) kerns_ = feature.value != 0;
        }
        features_.push_back({make_tag("kern"), 0, 0, to_the_end});
    }
    ~HarfBuzzShaper() override { hb_buffer_destroy(buffer_); }

    Result<View<const ShapedGlyph>> shape(const ShapingRun& run) override {
        const SourceFont& font = fonts_.try_emplace(run.source_id, *run.source).first->second;
        glyphs_.clear();
        for (std::size_t begin = run.begin; begin < run.end;) {
            const std::size_t end = end_of_piece(run, begin);
            GLYPHCACHE_TRY(shape_piece(run, font, begin, end));
            begin = end;
        }
        for (std::size_t i = 1; i < glyphs_.size() && run.kerning && kerns_; ++i) {
            ShapedGlyph& left = glyphs_[run.right_to_left ? i : i - 1];
            left.advance += font.own_kerning(left.glyph, glyphs_[run.right_to_left ? i - 1 : i].glyph);
        }
        return View<const ShapedGlyph>(glyphs_);
    }

    std::uint8_t resolve_levels(View<const char32_t> paragraph, View<std::uint8_t> levels) override {
        return bidi_.resolve_levels(paragraph, direction_, levels);
    }
    void order_line(View<const char32_t> line, std::uint8_t paragraph_level, View<std::uint8_t> levels,
                    View<std::uint32_t> order) override {
        bidi_.order_line(line, paragraph_level, levels, order);
    }
    void forget(std::uint64_t source_id) override { fonts_.erase(source_id); }

private:
    static constexpr unsigned to_the_end = ~0U;
    /// Stands for joiners and the like until we drop them. HarfBuzz would show a space or, in a font with none, merge
    /// their clusters into a neighbour's.
    static constexpr hb_codepoint_t invisible = 0xFFFFFFF;

    /// HarfBuzz's time grows with the square of the marks on one base, so an endless pile goes in pieces.
    static std::size_t end_of_piece(const ShapingRun& run, std::size_t begin) {
        if (run.end - begin <= limits::shaped_marks) return run.end;
        hb_unicode_funcs_t* unicode = hb_unicode_funcs_get_default();
        std::size_t marks = 0;
        for (std::size_t at = begin; at < run.end; ++at) {
            const hb_unicode_general_category_t kind = hb_unicode_general_category(unicode, run.paragraph[at]);
            const bool is_mark = kind >= HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK &&
                                 kind <= HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK;
            marks = is_mark || kind == HB_UNICODE_GENERAL_CATEGORY_FORMAT ? marks + 1 : 0;
            if (marks > limits::shaped_marks) return at;
        }
        return run.end;
    }

    Result<void> shape_piece(const ShapingRun& run, const SourceFont& font, std::size_t begin, std::size_t end) {
        hb_buffer_clear_contents(buffer_);
        hb_buffer_add_utf32(buffer_, reinterpret_cast<const std::uint32_t*>(run.paragraph.data()),
                            static_cast<int>(run.paragraph.size()), static_cast<unsigned>(begin),
                            static_cast<int>(end - begin));
        hb_buffer_set_direction(buffer_, run.right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
        hb_buffer_set_script(buffer_, hb_script_from_iso15924_tag(run.script));
        hb_buffer_set_language(buffer_, language_);
        hb_buffer_set_invisible_glyph(buffer_, invisible);
        // The last feature turns kerning off.
        const auto feature_count = static_cast<unsigned>(features_.size() - (run.kerning ? 1 : 0));
        if (hb_shape_full(font.get(), buffer_, features_.data(), feature_count, nullptr) == 0 ||
            hb_buffer_allocation_successful(buffer_) == 0)
            return Error(Errc::limit_exceeded, "HarfBuzz ran past its limits on a run of %zu characters", end - begin);
        if (run.right_to_left) hb_buffer_reverse(buffer_);
        unsigned count = 0;
        const hb_glyph_info_t* shaped = hb_buffer_get_glyph_infos(buffer_, &count);
        const hb_glyph_position_t* placed = hb_buffer_get_glyph_positions(buffer_, nullptr);
        for (unsigned i = 0; i < count; ++i) {
            if (shaped[i].codepoint == invisible) continue;
            const bool continues_pile = shaped[i].cluster == begin && begin != run.begin && !glyphs_.empty();
            glyphs_.push_back({font.existing(shaped[i].codepoint),
                               continues_pile ? glyphs_.back().cluster : shaped[i].cluster,
                               font.to_units(placed[i].x_advance),
                               {font.to_units(placed[i].x_offset), -font.to_units(placed[i].y_offset)}});
        }
        return {};
    }

    hb_buffer_t* buffer_ = hb_buffer_create();
    hb_language_t language_;
    Direction direction_;
    bool kerns_ = true;
    std::vector<hb_feature_t> features_;
    std::map<std::uint64_t, SourceFont> fonts_;
    std::vector<ShapedGlyph> glyphs_;
    Bidi bidi_;
};

} // namespace harfbuzz_detail

/// A shaper to wrap in one of your own; add_harfbuzz is the usual way. HarfBuzz and FriBidi take their working memory
/// from malloc, whatever the allocator.
inline Result<Owned<Shaper>> make_harfbuzz(const Allocator& allocator, const HarfBuzzOptions& options = {}) {
    constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
    if (options.language().find_first_not_of(allowed) != std::string_view::npos) {
        return Error(Errc::invalid_value, "the language \"%.80s\" is not a tag such as \"sr\" or \"zh-Hant\"",
                     std::string(options.language()).c_str());
    }
    if (options.direction() > Direction::right_to_left) return Error(Errc::invalid_value, "the direction is unknown");
    return Owned<Shaper>(make_owned<harfbuzz_detail::HarfBuzzShaper>(allocator, options));
}

/// Adds a shaper for Style::shaper. It serves every font of `fonts`; add one for each set of options that you need.
inline Result<ShaperId> add_harfbuzz(Fonts& fonts, const HarfBuzzOptions& options = {}) {
    Result<Owned<Shaper>> shaper = make_harfbuzz(fonts.allocator(), options);
    GLYPHCACHE_TRY(shaper);
    return fonts.add_shaper(std::move(*shaper));
}

} // namespace v0
} // namespace glyphcache
