// Finds the faces for a weight and a slant: on a font's axes, in its family, or else by synthesis.
#pragma once

#include "../api/style.hpp"
#include "derived_fonts.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// How near one font can come to a weight and a slant.
class Likeness {
public:
    Likeness(const FontInfo& info, float weight, bool italic)
        : info_(info), wanted_weight_(weight), wants_italic_(italic), weight_(info.weight) {
        for (const VariationAxis& axis : info.axes) {
            // Apple's first variable fonts have weights near 1, which are not those of CSS.
            if (axis.tag == make_tag("wght") && axis.highest >= 10)
                weight_ = clamped(weight, axis.lowest, axis.highest);
            if (!italic || info.italic) continue;
            if (axis.tag == make_tag("ital") && axis.highest >= 1) slant_ = {axis.tag, 1};
            if (axis.tag == make_tag("slnt") && axis.lowest < 0 && slant_.axis == 0)
                slant_ = {axis.tag, -oblique_angle};
        }
    }

    /// Less is better, in the order of CSS Fonts 4, section 5.2: the slant decides, and then the weight.
    [[nodiscard]] float distance() const {
        const int slant_rank = info_.italic == wants_italic_ || slant_.axis == make_tag("ital") ? 0
                               : slant_.axis != 0                                               ? 1
                                                                                                : 2;
        const bool is_lighter = weight_ < wanted_weight_;
        const bool is_heavier = weight_ > wanted_weight_;
        const int weight_rank = wanted_weight_ < 400   ? int{is_heavier}
                                : wanted_weight_ > 500 ? int{is_lighter}
                                : weight_ > 500        ? 2
                                                       : int{is_lighter};
        return static_cast<float>(3 * slant_rank + weight_rank) * 1024 +
               lesser(magnitude(weight_ - wanted_weight_), 1000.0F);
    }

    /// As in browsers, there is one synthetic bold, for 600 and over. Fonts in colour are left as they are.
    /// A font that is hinted already, or is made of tiles, is not fitted to pixels again.
    [[nodiscard]] Derivative derivative(std::uint32_t origin, const Fit* fit, SharpenFn sharpen) const {
        const Synthesis lacking{wanted_weight_ >= least_bold && weight_ < least_bold,
                                wants_italic_ && !info_.italic && slant_.axis == 0};
        Derivative made{origin, fit, weight_ != info_.weight ? weight_ : 0, slant_, {}};
        if (info_.has_colour) return made;
        made.synthesis = lacking;
        if (!info_.depends_on_size && !info_.is_tile_sheet) made.sharpen = sharpen;
        return made;
    }

private:
    static constexpr float least_bold = 600;
    static constexpr float oblique_angle = 14; // as in CSS

    const FontInfo& info_;
    float wanted_weight_;
    bool wants_italic_;
    float weight_; // the nearest that it has
    Variation slant_;
};

/// What a style asks of its fonts. A weight of 0, and no slant, leave each font its own.
struct FaceRequest {
    int weight;
    bool italic;
    SharpenFn sharpen;

    [[nodiscard]] std::uint64_t key(Font named) const {
        return std::uint64_t{Registry::index_of(named)} << 16 |
               static_cast<std::uint64_t>(4 * weight + 2 * int{italic} + int{sharpen != nullptr});
    }
};

/// Gives links one weight and slant. As a finder, it does so for the fallbacks that are found on demand.
class Emphasiser final : public FallbackFinder {
public:
    Emphasiser(Registry& fonts, FaceRequest wanted) : fonts_(fonts), wanted_(wanted) {}

    GLYPHCACHE_COLD GLYPHCACHE_OPT_IN ChainLink find(char32_t codepoint, CharProperties properties) override {
        const ChainLink found = fonts_.fallback_finder()->find(codepoint, properties);
        return found.face ? link_to(found.origin, found) : found;
    }

    /// Appends to `candidates` every font that it considers.
    GLYPHCACHE_COLD Vector<ChainLink> chain_for(View<const ChainLink> plain, Vector<std::uint32_t>& candidates) {
        Vector<ChainLink> links(fonts_.allocator());
        for (std::size_t at = 0; at < plain.size(); ++at) {
            const std::uint32_t named = plain[at].origin;
            std::uint32_t best = named;
            fonts_.for_each_in_family(named, [&](std::uint32_t member) {
                candidates.push_back(member);
                if (likeness(member, named).distance() < likeness(best, named).distance()) best = member;
            });
            // A bold or italic file often has fewer characters, so the font itself stands behind it.
            if (best != named && links.size() + (plain.size() - at) < limits::fallback_fonts)
                links.push_back(link_to(best, plain[at]));
            links.push_back(link_to(named, plain[at]));
        }
        return links;
    }

private:
    [[nodiscard]] Likeness likeness(std::uint32_t member, std::uint32_t named) const {
        const FontInfo& own = fonts_.face_at(named)->info();
        return {fonts_.face_at(member)->info(), wanted_.weight > 0 ? static_cast<float>(wanted_.weight) : own.weight,
                wanted_.italic || own.italic};
    }

    /// `link`, with the face that a member of its family gives.
    ChainLink link_to(std::uint32_t member, ChainLink link) {
        const Derivative wanted = likeness(member, link.origin).derivative(member, link.fit, wanted_.sharpen);
        DerivedFonts::of(fonts_).derive(link, wanted, [&] { return instance_for(wanted); });
        return link;
    }

    /// None if no axis moves, or if the source refuses.
    [[nodiscard]] Owned<Source> instance_for(const Derivative& wanted) const {
        Variation values[2];
        std::size_t count = 0;
        if (wanted.weight > 0) values[count++] = {make_tag("wght"), wanted.weight};
        if (wanted.slant.axis != 0) values[count++] = wanted.slant;
        if (count == 0) return {};
        Result<Owned<Source>> instance = fonts_.face_at(wanted.origin)->source().vary(AxisValues({values, count}));
        return instance ? std::move(*instance) : Owned<Source>();
    }

    Registry& fonts_;
    FaceRequest wanted_;
};

/// A font's first weights are exact. Later ones are rounded, so that an animation keeps coming back to the same few.
GLYPHCACHE_COLD GLYPHCACHE_NOINLINE inline Font derive_emphasis(Registry& fonts, Font named, FaceRequest exact) {
    DerivedFonts& derived = DerivedFonts::of(fonts);
    const int step = derived.size() >= limits::derived_fonts / 2         ? 100
                     : derived.chains_of(named) >= limits::exact_weights ? 10
                                                                         : 1;
    FaceRequest rounded = exact;
    if (exact.weight != 0) rounded.weight = greater((exact.weight + step / 2) / step, 1) * step;
    for (const FaceRequest& each : {exact, rounded}) {
        if (const Font made = derived.chain_for(each.key(named)); made != Font()) return made;
    }
    auto emphasiser = make_owned<Emphasiser>(fonts.allocator(), fonts, rounded);
    Vector<std::uint32_t> candidates(fonts.allocator());
    Vector<ChainLink> links = emphasiser->chain_for(fonts.characters(named).chain(), candidates);
    if (!fonts.fallback_finder()) emphasiser = {};
    return derived.font_of(named, rounded.key(named), std::move(links), std::move(candidates), std::move(emphasiser));
}

/// The font, most often a hidden one, that shows `named` with the emphasis. Both are valid. It needs a Visit.
GLYPHCACHE_INLINE Font emphasised(Registry& fonts, Font named, const Emphasis& emphasis, SharpenFn sharpen = nullptr) {
    const int weight = emphasis.weight > 0 ? static_cast<int>(greater(emphasis.weight + 0.5F, 1.0F)) : 0;
    const FaceRequest wanted{weight, emphasis.italic, sharpen};
    const std::uint64_t key = wanted.key(named);
    Memo<Font>& answers = DerivedFonts::of(fonts).answers();
    if (const Font* known = answers.find(key); GLYPHCACHE_LIKELY(known)) return *known;
    return answers.insert(key, derive_emphasis(fonts, named, wanted));
}

} // namespace detail
} // namespace v0
} // namespace glyphcache
