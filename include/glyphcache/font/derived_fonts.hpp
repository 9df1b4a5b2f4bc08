// The hidden fonts that emphasis and fitted fallbacks make from the user's, so that no other layer knows of either.
#pragma once

#include "altered_source.hpp"
#include "registry.hpp"
#include "varied_layout.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Wraps a source in a SharpSource.
using SharpenFn = Owned<Source> (*)(Source& inner, Owned<Source> owned, const FontInfo&, const Allocator&);

/// How a face is made from one of the user's fonts.
struct Derivative {
    std::uint32_t origin = 0;
    const Fit* fit = nullptr;
    float weight = 0; ///< on its weight axis; 0 leaves that alone
    Variation slant;  ///< none if the axis is 0
    Synthesis synthesis;
    SharpenFn sharpen = nullptr; ///< null unless it is fitted to pixels

    [[nodiscard]] bool varies() const { return weight > 0 || slant.axis != 0; }
    bool operator==(const Derivative& other) const {
        return origin == other.origin && fit == other.fit && weight == other.weight && slant.axis == other.slant.axis &&
               synthesis.bold == other.synthesis.bold && synthesis.slanted == other.synthesis.slanted &&
               !sharpen == !other.sharpen;
    }
};

/// A derived *face* is a link of chains. A derived *chain* is what a style with emphasis names in place of its font.
/// Both last until a font that they come from changes, so a layout never goes stale by itself.
class DerivedFonts final : public Derivation {
public:
    GLYPHCACHE_COLD explicit DerivedFonts(Registry& fonts)
        : fonts_(fonts), faces_(fonts.allocator()), chains_(fonts.allocator()),
          answers_(fonts.allocator(), ~std::size_t{0}) {}

    static DerivedFonts& of(Registry& fonts) {
        if (GLYPHCACHE_UNLIKELY(!fonts.derivation())) fonts.install(make_owned<DerivedFonts>(fonts.allocator(), fonts));
        return static_cast<DerivedFonts&>(*fonts.derivation());
    }

    /// What styles have resolved to, since any font last changed.
    [[nodiscard]] Memo<Font>& answers() { return answers_; }

    /// The chain that was made for a request, which a change to some other font leaves alive.
    [[nodiscard]] Font chain_for(std::uint64_t request) const {
        for (const Chain& chain : chains_) {
            if (chain.request == request) return chain.font;
        }
        return {};
    }

    [[nodiscard]] std::size_t size() const { return faces_.size() + chains_.size(); }
    [[nodiscard]] std::size_t chains_of(Font named) const {
        std::size_t count = 0;
        for (const Chain& chain : chains_) count += chain.named == named;
        return count;
    }

    /// Gives the link the face. `make_instance()` returns the Owned<Source> to alter, or none for the origin's own.
    /// Past the limit on fonts, the link gets the origin as it is.
    template <class InstanceFn> void derive(ChainLink& link, const Derivative& wanted, InstanceFn make_instance) {
        link.index = link.origin = wanted.origin;
        const FallbackValues unfitted;
        const FallbackValues& fit = wanted.fit ? wanted.fit->values : unfitted;
        if (wanted.varies() || wanted.sharpen || AlteredSource::is_needed(wanted.synthesis, fit)) {
            Font font = find(wanted);
            if (font == Font() && has_room()) font = add_face(wanted, fit, make_instance());
            if (font != Font()) link.index = Registry::index_of(font);
        }
        link.face = fonts_.face_at(link.index);
    }

    /// The font that has these links, for `named`. It lasts until one of `sources` changes. Chains that may still grow,
    /// through a finder, are never taken for the same.
    GLYPHCACHE_COLD Font font_of(Font named, std::uint64_t request, Vector<ChainLink> links,
                                 Vector<std::uint32_t> sources, Owned<FallbackFinder> finder) {
        for (const Chain& chain : chains_) {
            if (!finder && chain.named == named && has_links(chain.font, links)) return chain.font;
        }
        if ((!finder && has_links(named, links)) || !has_room()) return named;
        const Font font = fonts_.add_hidden(std::move(links), finder.get());
        if (font == Font()) return named;
        return chains_.push_back({font, named, request, std::move(sources), std::move(finder)}).font;
    }

    GLYPHCACHE_COLD void fit(Vector<ChainLink>& links) override {
        for (std::size_t at = 1; at < links.size(); ++at) {
            const Fit* const fit = links[at].fit;
            if (!fit) continue;
            derive(links[at], {links[at].origin, fit, 0, {}, {}}, [] { return Owned<Source>(); });
            links[at].raises_line = fit->values.raises_line;
            if (!fit->values.first) continue;
            // Move it before the font that it serves. Link 0 must stay the chain's own font, so a fallback that belongs
            // before that one stays where it is, and is marked `is_first`.
            std::size_t served = 0;
            while (served < at && links[served].origin != fit->served) ++served;
            links[at].is_first = served == 0 || links[served].is_first;
            for (std::size_t to = at; served != 0 && to > served; --to) std::swap(links[to], links[to - 1]);
        }
    }

    GLYPHCACHE_COLD void forget(std::uint32_t index) override {
        answers_.clear();
        remove_if(chains_, [&](const Chain& chain) {
            bool uses = Registry::index_of(chain.font) == index;
            for (const ChainLink& link : fonts_.characters(chain.font).chain()) uses |= link.origin == index;
            for (const std::uint32_t source : chain.sources) uses |= source == index;
            return uses;
        });
        remove_if(faces_, [&](const DerivedFace& face) { return face.from.origin == index || face.served == index; });
    }

private:
    struct DerivedFace {
        Font font;
        Derivative from;
        std::uint32_t served; // the font whose fallback it is, or else its origin
    };
    struct Chain {
        Font font;
        Font named;
        std::uint64_t request;
        Vector<std::uint32_t> sources;
        Owned<FallbackFinder> finder;
    };

    [[nodiscard]] bool has_room() const { return size() < limits::derived_fonts; }

    [[nodiscard]] Font find(const Derivative& wanted) const {
        for (const DerivedFace& face : faces_) {
            if (face.from == wanted) return face.font;
        }
        return {};
    }

    bool has_links(Font font, View<const ChainLink> links) {
        const View<const ChainLink> own = fonts_.characters(font).chain();
        bool same = own.size() == links.size();
        for (std::size_t at = 0; same && at < links.size(); ++at) same = own[at].index == links[at].index;
        return same;
    }

    GLYPHCACHE_COLD Font add_face(const Derivative& wanted, const FallbackValues& fit, Owned<Source> source) {
        const Allocator& allocator = fonts_.allocator();
        const Face& origin = *fonts_.face_at(wanted.origin);
        const auto info_so_far = [&] { return source ? source->info() : origin.info(); };
        if ((!source && !wanted.sharpen) || AlteredSource::is_needed(wanted.synthesis, fit)) {
            Source& inner = source ? *source : origin.source();
            const FontInfo info = info_so_far();
            source =
                make_owned<AlteredSource>(allocator, inner, std::move(source), info, wanted.synthesis, fit, allocator);
        }
        if (wanted.sharpen) {
            Source& inner = source ? *source : origin.source();
            const FontInfo info = info_so_far();
            source = wanted.sharpen(inner, std::move(source), info, allocator);
        }
        const FontInfo info = source->info();
        if (!Face::validate(info)) return {};
        auto face = make_owned<Face>(allocator, std::move(source), info, fonts_.next_serial(), allocator);
        vary_layout(*face, allocator);
        const Font font = fonts_.add_hidden(std::move(face));
        if (font != Font()) faces_.push_back({font, wanted, wanted.fit ? wanted.fit->served : wanted.origin});
        return font;
    }

    template <class Record, class TestFn> void remove_if(Vector<Record>& records, TestFn is_stale) {
        for (std::size_t at = records.size(); at-- > 0;) {
            if (!is_stale(records[at])) continue;
            fonts_.remove_hidden(records[at].font);
            std::swap(records[at], records.back());
            records.pop_back();
        }
    }

    Registry& fonts_;
    Vector<DerivedFace> faces_;
    Vector<Chain> chains_;
    Memo<Font> answers_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
