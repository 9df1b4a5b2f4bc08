// Ligatures, complex scripts and right-to-left text, for fonts of every kind. Link with harfbuzz and fribidi.
#pragma once

#include "../glyphcache.hpp"
#include "harfbuzz/bidi.hpp"
#include "harfbuzz/source_font.hpp"

#include <algorithm>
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
        for (const Tag tag : optional_ligatures) features_.push_back({tag, 0, 0, to_the_end});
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
        bool continues_cluster = false;
        for (std::size_t begin = run.begin; begin < run.end;) {
            const std::size_t first = glyphs_.size();
            const std::size_t end = end_of_piece(run, begin);
            GLYPHCACHE_TRY(shape_piece(run, font, begin, end));
            const std::size_t kept_end = end < run.end ? cut_piece(first, begin, end) : end;
            for (std::size_t i = first; first != 0 && i < glyphs_.size() && glyphs_[i].cluster == begin; ++i) {
                glyphs_[i].safe_to_break = false;
                if (continues_cluster) glyphs_[i].cluster = glyphs_[first - 1].cluster;
            }
            continues_cluster = kept_end == end && end < run.end && is_mark(run.paragraph[end]);
            begin = kept_end;
        }
        for (std::size_t i = 1; i < glyphs_.size() && run.kerning && kerns_; ++i) {
            ShapedGlyph& left = glyphs_[run.right_to_left ? i : i - 1];
            const float kerning = font.own_kerning(left.glyph, glyphs_[run.right_to_left ? i - 1 : i].glyph);
            left.advance += kerning;
            glyphs_[i].safe_to_break &= kerning == 0;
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
    [[nodiscard]] bool is_repeatable() const override { return true; }
    /// HarfBuzz's own buffer never holds more than a piece.
    void release_memory() override {
        glyphs_ = std::vector<ShapedGlyph>();
        bidi_ = Bidi();
    }

private:
    static constexpr unsigned to_the_end = ~0U;
    /// Stands for joiners and the like until we drop them. HarfBuzz would show a space or, in a font with none, merge
    /// their clusters into a neighbour's.
    static constexpr hb_codepoint_t invisible = 0xFFFFFFF;

    /// As CSS's `font-variant-ligatures: none`. Contextual alternates are how programming fonts make their ligatures.
    static constexpr Tag optional_ligatures[] = {make_tag("liga"), make_tag("clig"), make_tag("calt")};

    static hb_unicode_general_category_t category_of(char32_t codepoint) {
        return hb_unicode_general_category(hb_unicode_funcs_get_default(), codepoint);
    }
    static bool is_space(char32_t codepoint) {
        return category_of(codepoint) == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR;
    }
    static bool is_mark(char32_t codepoint) {
        const hb_unicode_general_category_t kind = category_of(codepoint);
        return kind == HB_UNICODE_GENERAL_CATEGORY_FORMAT || (kind >= HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK &&
                                                              kind <= HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK);
    }

    /// HarfBuzz's time grows with the square of a syllable or of a pile of marks, so a long run goes in pieces.
    static std::size_t end_of_piece(const ShapingRun& run, std::size_t begin) {
        if (run.end - begin <= limits::shaped_marks) return run.end;
        const std::size_t end = (std::min)(run.end, begin + limits::shaped_characters);
        std::size_t marks = 0;
        for (std::size_t at = begin; at < end; ++at) {
            marks = is_mark(run.paragraph[at]) ? marks + 1 : 0;
            if (marks > limits::shaped_marks) return at;
        }
        return end;
    }

    /// The last glyphs of a piece, which begins at glyph `first`, may depend on what follows it. This drops them, back
    /// to where it is safe to break, or else to any cluster. Returns where the next piece begins.
    std::size_t cut_piece(std::size_t first, std::size_t begin, std::size_t end) {
        constexpr std::size_t margin = 64;
        for (const bool needs_safety : {true, false}) {
            for (std::size_t i = glyphs_.size(); i-- > first + 1 && glyphs_[i].cluster > begin + (end - begin) / 4;) {
                const ShapedGlyph glyph = glyphs_[i];
                if (glyph.cluster + margin > end || glyph.cluster == glyphs_[i - 1].cluster) continue;
                if (needs_safety && !glyph.safe_to_break) continue;
                glyphs_.resize(i);
                return glyph.cluster;
            }
        }
        return end;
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
        // The first features turn ligatures off, unless the options name them again. The last turns kerning off.
        const std::size_t skipped = run.ligatures ? std::size(optional_ligatures) : 0;
        const auto feature_count = static_cast<unsigned>(features_.size() - skipped - (run.kerning ? 1 : 0));
        if (hb_shape_full(font.get(), buffer_, &features_[skipped], feature_count, nullptr) == 0 ||
            hb_buffer_allocation_successful(buffer_) == 0)
            return Error(Errc::limit_exceeded, "HarfBuzz ran past its limits on a run of %zu characters", end - begin);
        if (run.right_to_left) hb_buffer_reverse(buffer_);
        unsigned count = 0;
        const hb_glyph_info_t* shaped = hb_buffer_get_glyph_infos(buffer_, &count);
        const hb_glyph_position_t* placed = hb_buffer_get_glyph_positions(buffer_, nullptr);
        for (unsigned i = 0; i < count; ++i) {
            // HarfBuzz also puts it in the place of a space that the font lacks, which becomes glyph 0.
            const bool starts_cluster = i == 0 || shaped[i].cluster != shaped[i - 1].cluster;
            if (shaped[i].codepoint == invisible && !(starts_cluster && is_space(run.paragraph[shaped[i].cluster])))
                continue;
            const bool is_unsafe = (hb_glyph_info_get_glyph_flags(&shaped[i]) & HB_GLYPH_FLAG_UNSAFE_TO_BREAK) != 0;
            glyphs_.push_back({font.existing(shaped[i].codepoint),
                               shaped[i].cluster,
                               font.to_units(placed[i].x_advance),
                               {font.to_units(placed[i].x_offset), -font.to_units(placed[i].y_offset)},
                               !is_unsafe});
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
