// Puts the marks of a cluster on its letter, where there is no shaper.
#pragma once

#include "composition.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class MarkPlacer {
public:
    /// A glyph that is no mark has been added.
    void interrupt() { face_ = nullptr; }

    /// Whether the next mark starts a pile, and so needs to be told its script.
    [[nodiscard]] bool starts_pile(const Composition& work, const Character& mark, std::uint32_t place) const {
        return face_ != work.style().characters->link_of(mark).face || !follows_glyph(work, place);
    }

    /// The last item is the base, if it is a glyph of the mark's own cluster and face.
    GLYPHCACHE_NOINLINE void begin_pile(const Composition& work, const Character& mark, std::uint32_t place,
                                        std::uint8_t script) {
        const CharacterTable& table = *work.style().characters;
        face_ = table.link_of(mark).face;
        const bool has_letter = follows_glyph(work, place);
        const Character& base = table[has_letter ? work.layout.items.back().character() : no_character];
        const bool has_base = has_letter && base.link == mark.link;
        pile_.begin(has_base ? base.glyph : Pile::no_base, script);
        items_[0] = work.layout.items.size() - 1;
        steps_back_ = has_letter && !(has_base && face_->marks().has_gpos());
    }

    GLYPHCACHE_NOINLINE void add(Composition& work, CharacterId id, std::uint32_t place, char32_t codepoint) {
        const Spacing& spacing = work.style().spacing;
        const Character mark = (*work.style().characters)[id];
        Marks& marks = face_->marks();
        if (!marks.is_opentype() || mark.glyph == 0) return work.add_glyph(id, mark.advance, place, codepoint);
        const bool is_nonspacing = !marks.has_classes() && (mark.advance == 0 || combining_class(codepoint) != 0);
        const Attachment found = marks.attach(pile_, mark.glyph, is_nonspacing);
        work.add_glyph(id, found.takes_no_room() ? 0 : mark.advance, place, codepoint);

        Layout& layout = work.layout;
        const std::size_t item = items_[pile_.size() - 1] = layout.items.size() - 1;
        if (found.parent != Attachment::unattached) {
            const std::size_t parent = items_[found.parent];
            const Point by = spacing.shift(face_->to_em(found.offset.x), face_->to_em(found.offset.y));
            const Point inherited = layout.shift_of(parent);
            const auto back = static_cast<float>(layout.items[parent].x() - layout.items[item].x());
            layout.nudge(item, {back + inherited.x + by.x, inherited.y + by.y});
        } else if (steps_back_ && found.takes_no_room()) {
            layout.nudge(item, spacing.shift(-mark.advance, 0));
        }
    }

private:
    static bool follows_glyph(const Composition& work, std::uint32_t place) {
        return (place & Item::continues_cluster) != 0 && work.layout.items.back().visible();
    }

    Face* face_ = nullptr; // of the pile; null if there is none
    Pile pile_;
    std::size_t items_[Pile::capacity] = {}; // by index in the pile
    // No anchor can help, so a mark that was drawn to have room of its own goes back over the letter.
    bool steps_back_ = false;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
