// Owns the faces and shapers behind the handles, and keeps track of what a change makes stale.
#pragma once

#include "../api/fallback_options.hpp"
#include "../api/font.hpp"
#include "../api/shaper.hpp"
#include "../core/validate.hpp"
#include "characters.hpp"

#include <chrono>

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The options of one fallback of one font.
struct Fit {
    FallbackValues values;
    std::uint32_t served; ///< the font whose fallback it is
};

/// Keeps the hidden fonts; see DerivedFonts. Only a program that needs some has one.
class Derivation {
public:
    virtual ~Derivation() = default;
    /// Gives the links that have a Fit their faces and their places.
    virtual void fit(Vector<ChainLink>& links) = 0;
    /// Removes all that depends on a font which is changing.
    virtual void forget(std::uint32_t index) = 0;
};

class Registry {
public:
    /// Held by every call that can reach the user's code, so that a call back into the cache is refused, and an
    /// exception leaves it usable.
    class Visit {
    public:
        explicit Visit(Registry& registry) : busy_(registry.busy_), nested_(std::exchange(busy_, true)) {}
        Visit(const Visit&) = delete;
        Visit& operator=(const Visit&) = delete;
        ~Visit() { busy_ = nested_; }

        explicit operator bool() const { return !nested_; }
        [[nodiscard]] GLYPHCACHE_COLD static Error error() {
            return {Errc::reentered,
                    "a callback, sink, source or shaper called back into the cache that is running it"};
        }

    private:
        bool& busy_;
        bool nested_;
    };

    /// Counting starts from the time and our address, so that what another registry gave out is never taken for ours.
    GLYPHCACHE_COLD explicit Registry(const Allocator& allocator) : slots_(allocator), shapers_(allocator) {
        const auto now = static_cast<std::uint64_t>(std::chrono::steady_clock::now().time_since_epoch().count());
        identity_ = (now ^ reinterpret_cast<std::uintptr_t>(this) << 20) * 0x9E3779B97F4A7C15ULL >> 1;
        revision_ = serial_ = identity_;
    }

    Registry(const Registry&) = delete;
    Registry& operator=(const Registry&) = delete;

    [[nodiscard]] const Allocator& allocator() const { return slots_.allocator(); }
    [[nodiscard]] std::uint64_t identity() const { return identity_; }
    /// Whether a Visit is held.
    [[nodiscard]] bool busy() const { return busy_; }
    /// Changes whenever a face or a character table is destroyed, or emoji change their font.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// A number that has not been given before.
    std::uint64_t next_serial() { return ++serial_; }

    [[nodiscard]] bool holds(Font font) const {
        return font.index_ < slots_.size() && slots_[font.index_].generation == font.generation_ &&
               slots_[font.index_].face;
    }
    [[nodiscard]] GLYPHCACHE_COLD static Error stale(Font font) {
        return {Errc::stale_font, "%s",
                font == Font() ? "the font handle is empty"
                               : "the font has been unloaded, or belongs to another cache"};
    }
    Result<void> validate(Font font) const {
        if (!holds(font)) return stale(font);
        return {};
    }
    /// Whether its characters resolve as they did at an earlier revision.
    [[nodiscard]] bool unchanged_since(Font font, std::uint64_t revision) const {
        return holds(font) && slots_[font.index_].changed_at <= revision;
    }

    [[nodiscard]] bool face_dropped_since(std::uint32_t index, std::uint64_t revision) const {
        return slots_[index].dropped_at > revision;
    }

    static std::uint32_t index_of(Font font) { return font.index_; }

    [[nodiscard]] Font font_at(std::uint32_t index) const { return {index, slots_[index].generation}; }
    /// Null for an empty slot.
    [[nodiscard]] Face* face_at(std::size_t index) const { return slots_[index].face; }
    [[nodiscard]] Face& face(Font font) const { return *face_at(font.index_); }

    /// Valid until the revision changes.
    CharacterTable& characters(Font font) {
        CharacterTable* table = slots_[font.index_].characters.get();
        return GLYPHCACHE_LIKELY(table) ? *table : make_characters(font.index_);
    }
    Character character(Font font, char32_t codepoint) { return characters(font).find(valid_codepoint(codepoint)); }

    /// An empty handle if there is none.
    [[nodiscard]] Font find(std::string_view name) const {
        for (std::uint32_t index = 0; index < slots_.size() && !name.empty(); ++index) {
            const Slot& slot = slots_[index];
            if (slot.face && std::string_view(slot.name.data(), slot.name.size()) == name) return font_at(index);
        }
        return {};
    }

    GLYPHCACHE_COLD Result<Font> add(std::string_view name, Owned<Source> source) {
        if (!source) return Error(Errc::invalid_value, "the source is null");
        if (name.size() > limits::font_name_bytes)
            return Error(Errc::limit_exceeded, "a font's name is longer than %zu bytes", limits::font_name_bytes);
        const FontInfo info = source->info();
        GLYPHCACHE_TRY(Face::validate(info));
        auto face = make_owned<Face>(allocator(), std::move(source), info, next_serial(), allocator());
        const Font replaced = find(name);
        if (holds(replaced)) drop_face(replaced.index_);
        const Font font = replaced != Font() ? replaced : vacant_slot(name);
        if (font == Font()) return Error(Errc::limit_exceeded, "%zu fonts are loaded already", limits::fonts);
        slots_[font.index_].own(std::move(face));
        return font;
    }

    GLYPHCACHE_COLD void remove(Font font) {
        drop_face(font.index_);
        slots_[font.index_].vacate();
    }

    /// With a `fit`, install() must have been called first.
    GLYPHCACHE_COLD Result<void> add_fallback(Font font, Font fallback, Owned<Fit> fit = {}) {
        Vector<Fallback>& fallbacks = slots_[font.index_].fallbacks;
        if (fallbacks.size() >= limits::fallback_fonts) {
            std::size_t kept = 0;
            for (Fallback& known : fallbacks) {
                if (holds(known.font)) fallbacks[kept++] = std::move(known);
            }
            fallbacks.truncate(kept);
        }
        std::size_t at = 0;
        while (at < fallbacks.size() && fallbacks[at].font != fallback) ++at;
        const bool is_new = at == fallbacks.size();
        if (!is_new && !fit) return {};
        if (is_new) fallbacks.push_back({fallback, {}});
        fallback_count_ += fit && !fallbacks[at].fit; // a chain may then hold the font twice
        std::swap(fallbacks[at].fit, fit);
        note_fallback(fallback);
        if (some_chain_is_too_long(font.index_)) {
            std::swap(fallbacks[at].fit, fit);
            if (is_new) fallbacks.pop_back();
            return Error(Errc::limit_exceeded, "a chain of fallbacks would hold more than %zu fonts",
                         limits::fallback_fonts);
        }
        drop_tables_using(font.index_);
        return {};
    }

    /// Notes that some chain holds the font, or may come to, so that a change to it drops those chains' tables.
    void note_fallback(Font font) { fallback_count_ += !std::exchange(slots_[font.index_].is_fallback, true); }

    GLYPHCACHE_COLD void make_layouts_stale() {
        for (std::uint32_t index = 0; index < slots_.size(); ++index) {
            if (slots_[index].characters) drop_tables_using(index);
        }
    }

    /// Every chain starts again, since it may have taken characters for missing, or faces from an earlier finder.
    GLYPHCACHE_COLD void set_fallback_finder(Owned<FallbackFinder> finder) {
        make_layouts_stale();
        finder_ = std::move(finder);
    }

    GLYPHCACHE_COLD void clear_fallbacks(Font font) {
        slots_[font.index_].fallbacks.clear();
        drop_tables_using(font.index_);
    }

    GLYPHCACHE_COLD void join_family(Font font, Font member) {
        const std::uint64_t family = slots_[font.index_].family;
        if (slots_[member.index_].family == family) return;
        for_each_in_family(member.index_, [&](std::uint32_t index) { slots_[index].family = family; });
        for_each_in_family(font.index_, [&](std::uint32_t index) { drop_tables_using(index); });
    }
    /// Calls `visit(index)`, for the font itself too.
    template <class VisitFn> void for_each_in_family(std::uint32_t of, VisitFn visit) {
        const std::uint64_t family = slots_[of].family;
        for (std::uint32_t index = 0; index < slots_.size(); ++index) {
            if (slots_[index].face && slots_[index].family == family) visit(index);
        }
    }

    [[nodiscard]] Derivation* derivation() const { return derivation_.get(); }
    void install(Owned<Derivation> derivation) { derivation_ = std::move(derivation); }
    [[nodiscard]] FallbackFinder* fallback_finder() const { return finder_.get(); }

    /// These two add a font whose handle no user gets: a face for chains to hold, and a chain for styles to name,
    /// whose face is its first link's. They return an empty handle at the limit, and change no revision.
    GLYPHCACHE_COLD Font add_hidden(Owned<Face> face) {
        const Font font = vacant_slot({});
        if (font != Font()) slots_[font.index_].own(std::move(face));
        return font;
    }
    GLYPHCACHE_COLD Font add_hidden(Vector<ChainLink> chain, FallbackFinder* finder) {
        const Font font = vacant_slot({});
        if (font == Font()) return font;
        slots_[font.index_].face = chain[0].face;
        set_chain(font.index_, std::move(chain), finder);
        return font;
    }
    /// The caller must also remove the hidden chains that hold it.
    GLYPHCACHE_COLD void remove_hidden(Font font) {
        slots_[font.index_].changed_at = ++revision_;
        slots_[font.index_].characters = {};
        destroy_face(font.index_);
        slots_[font.index_].vacate();
    }

    /// Whether emoji come from a colour font by default. Layouts that exist stay current, with the emoji that they
    /// have.
    GLYPHCACHE_COLD void set_colour_emoji(bool in_colour) {
        colour_emoji_ = in_colour;
        for (Slot& slot : slots_) {
            if (slot.characters && slot.characters->set_colour_emoji(in_colour)) emoji_changed_at_ = ++revision_;
        }
    }
    /// Whether text laid out at an earlier revision might now get other emoji.
    [[nodiscard]] bool emoji_changed_since(std::uint64_t revision) const { return emoji_changed_at_ > revision; }

    GLYPHCACHE_COLD Result<ShaperId> add_shaper(Owned<Shaper> shaper) {
        if (!shaper) return Error(Errc::invalid_value, "the shaper is null");
        if (shapers_.size() == limits::shapers)
            return Error(Errc::limit_exceeded, "%zu shapers are added already", limits::shapers);
        shapers_.push_back(std::move(shaper));
        return static_cast<ShaperId>(shapers_.size());
    }
    /// Null for ShaperId::none, and for one that was never given out.
    [[nodiscard]] Shaper* shaper(ShaperId id) const {
        const std::size_t index = static_cast<std::size_t>(id) - 1;
        return index < shapers_.size() ? shapers_[index].get() : nullptr;
    }

    Result<void> last_damage;

private:
    struct Fallback {
        Font font;
        Owned<Fit> fit;
    };

    struct Slot {
        Slot(const Allocator& allocator, std::uint32_t first_generation)
            : name(allocator), fallbacks(allocator), generation(first_generation) {}

        void own(Owned<Face> its_face) {
            face = its_face.get();
            own_face = std::move(its_face);
        }
        void vacate() {
            generation += 2; // stays odd, so never that of an empty handle
            fallbacks.clear();
        }

        Face* face = nullptr;
        Owned<Face> own_face; // that face, except in a hidden chain
        Owned<CharacterTable> characters;
        Vector<char> name;
        Vector<Fallback> fallbacks;
        std::uint64_t family = 0;
        std::uint64_t changed_at = 0; // revisions
        std::uint64_t dropped_at = 0;
        std::uint64_t walked_in = 0; // the latest walks that followed its fallbacks, and that listed it unfitted
        std::uint64_t listed_in = 0;
        std::uint32_t generation;
        bool is_fallback = false; // or has been
    };

    /// An empty handle at the limit.
    GLYPHCACHE_COLD Font vacant_slot(std::string_view name) {
        std::uint32_t index = 0;
        while (index < slots_.size() && slots_[index].face) ++index;
        if (index == limits::fonts) return {};
        if (index == slots_.size())
            slots_.push_back(Slot(allocator(), static_cast<std::uint32_t>(identity_ >> 24) | 1U));
        slots_[index].name.assign(name);
        slots_[index].family = next_serial();
        return font_at(index);
    }

    /// Walking every chain is slow, and seldom needed: only fonts that are fallbacks can lengthen one, and only the
    /// chains that hold `grown` have changed.
    GLYPHCACHE_COLD bool some_chain_is_too_long(std::uint32_t grown) {
        if (fallback_count_ < limits::fallback_fonts) return false;
        for (std::uint32_t index = 0; index < slots_.size(); ++index) {
            const bool may_hold_it = index == grown || (slots_[grown].is_fallback && !slots_[index].fallbacks.empty());
            if (may_hold_it && chain_of(index).size() > limits::fallback_fonts) return true;
        }
        return false;
    }

    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE CharacterTable& make_characters(std::uint32_t index) {
        Vector<ChainLink> chain = chain_of(index);
        if (derivation_) derivation_->fit(chain);
        return set_chain(index, std::move(chain), finder_.get());
    }

    GLYPHCACHE_COLD CharacterTable& set_chain(std::uint32_t index, Vector<ChainLink> chain, FallbackFinder* finder) {
        Owned<CharacterTable>& table = slots_[index].characters;
        table = make_owned<CharacterTable>(allocator(), std::move(chain), colour_emoji_, allocator());
        if (finder) table->grow_on_demand(*finder);
        return *table;
    }

    GLYPHCACHE_COLD Vector<CharacterTable::Link> chain_of(std::uint32_t index) {
        Vector<CharacterTable::Link> chain(allocator());
        walk(index, nullptr, next_serial(), chain);
        return chain;
    }

    /// Depth first, through each font once, so cycles are harmless.
    GLYPHCACHE_COLD void walk(std::uint32_t index, const Fit* fit, std::uint64_t this_walk, Vector<ChainLink>& chain) {
        Slot& slot = slots_[index];
        if (fit || std::exchange(slot.listed_in, this_walk) != this_walk)
            chain.push_back({slot.face, index, index, fit});
        if (std::exchange(slot.walked_in, this_walk) == this_walk) return;
        for (const Fallback& fallback : slot.fallbacks) {
            if (holds(fallback.font)) walk(fallback.font.index_, fallback.fit.get(), this_walk, chain);
        }
    }

    GLYPHCACHE_COLD void drop_face(std::uint32_t index) {
        drop_tables_using(index);
        destroy_face(index);
    }

    GLYPHCACHE_COLD void destroy_face(std::uint32_t index) {
        if (const Face* face = slots_[index].own_face.get()) {
            for (const Owned<Shaper>& shaper : shapers_) shaper->forget(face->id());
        }
        slots_[index].own({});
        slots_[index].dropped_at = revision_;
    }

    GLYPHCACHE_COLD void drop_tables_using(std::uint32_t index) {
        if (derivation_) derivation_->forget(index);
        slots_[index].changed_at = ++revision_;
        slots_[index].characters = {};
        if (!slots_[index].is_fallback) return;
        for (Slot& slot : slots_) {
            if (!slot.characters) continue;
            bool uses = false;
            for (const CharacterTable::Link& link : slot.characters->chain()) uses |= link.origin == index;
            if (!uses) continue;
            slot.characters = {};
            slot.changed_at = revision_;
        }
    }

    Vector<Slot> slots_;
    Vector<Owned<Shaper>> shapers_; // after slots_, so that they are destroyed before the sources they point into
    Owned<FallbackFinder> finder_;
    Owned<Derivation> derivation_;
    std::uint64_t identity_;
    std::uint64_t revision_;
    std::uint64_t serial_;
    std::size_t fallback_count_ = 0; // no fewer than the fallbacks in any one chain
    std::uint64_t emoji_changed_at_ = 0;
    bool colour_emoji_ = true;
    bool busy_ = false;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
