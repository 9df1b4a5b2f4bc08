// Chooses the pictures that show a cluster in a console's cell, and keeps them from leaving it.
#pragma once

#include "../../cache/store.hpp"
#include "../../font/box_drawing/glyphs.hpp"
#include "../../layout/typesetter.hpp"
#include "../brush.hpp"
#include "geometry.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// One picture of a cell, in device pixels from the cell's top left corner.
struct CellPiece {
    Request request;
    Point pen;
    Box box;
};

/// A cluster is laid out as any text is. The console's own font may then overhang by half a column or row, as its
/// italics and accents were drawn to. Anything else is painted small enough for its cell, and moved inside.
class CellFitter {
public:
    /// `boxes` is the built-in source, or an empty handle. `layout` is working memory.
    CellFitter(Registry& fonts, Store& store, Typesetter& typesetter, Layout& layout, const Style& style,
               const CellGeometry& cell, Font boxes)
        : fonts_(fonts), store_(store), typesetter_(typesetter), layout_(layout), style_(style), cell_(cell),
          boxes_(boxes), scale_(store.target().scale) {}

    /// Appends the cluster's pieces. `flags` are a cell's.
    GLYPHCACHE_NOINLINE Result<void> fit(View<const char32_t> cluster, unsigned flags, Vector<CellPiece>& pieces) {
        const Size room{cell_.size.width * ((flags & ConsoleCellValues::wide) != 0 ? 2 : 1), cell_.size.height};
        if (boxes_ != Font() && add_box_drawing(cluster, room, pieces)) return {};

        Style style = Style(style_).letter_spacing(0);
        if ((flags & ConsoleCellValues::bold) != 0) style.weight(greater(values_of(style).emphasis.weight, 700.0F));
        if ((flags & ConsoleCellValues::italic) != 0) style.italic();
        GLYPHCACHE_TRY(
            typesetter_.lay_out(fonts_, TextView(cluster.data(), cluster.size()), values_of(style), layout_));
        const Result<Request> any = request_in(Brush::of_fill(layout_.styles[0].values, {}));
        GLYPHCACHE_TRY(any);

        const std::size_t first = pieces.size();
        Box ink = place(*any, room, 1, pieces);
        if (pieces.size() == first || may_stay(ink, room)) return {};

        // Ink is measured in whole pixels, so the first guess at a size may be too large.
        const Box inside = to_box({0, 0, room.width, room.height});
        for (float factor = 1; ink.width() > inside.width() || ink.height() > inside.height();) {
            factor *= lesser(lesser(inside.width() / ink.width(), inside.height() / ink.height()), 0.97F);
            pieces.truncate(first);
            if (em_px() * factor < limits::smallest_text_size) return {};
            ink = place(*any, room, factor, pieces);
        }
        Point shift{clamped(0.0F, -ink.left, inside.right - ink.right),
                    clamped(0.0F, -ink.top, inside.bottom - ink.bottom)};
        if (pieces.size() != first && fonts_.face_at(pieces[first].request.face())->info().has_colour)
            shift.y = std::floor((inside.height() - ink.height()) / 2) - ink.top;
        for (CellPiece& piece : View<CellPiece>(pieces).slice(first, pieces.size() - first))
            piece = {piece.request, {piece.pen.x + shift.x, piece.pen.y + shift.y}, moved(piece.box, shift)};
        return {};
    }

    /// For pictures that no style shapes. It is valid if any of the console's requests is.
    [[nodiscard]] Result<Request> plain_request() const {
        Brush brush = Brush::of_fill(values_of(style_), {});
        brush.look = {};
        return request_in(brush);
    }

private:
    /// A console has too many colours to bake them unasked.
    [[nodiscard]] Result<Request> request_in(Brush brush) const {
        brush.look.mode = values_of(style_).mode;
        if (brush.look.mode == ColourMode::automatic && store_.target().mode == ColourMode::automatic)
            brush.look.mode = ColourMode::tinted;
        return brush.request(store_.target());
    }

    [[nodiscard]] float em_px() const { return style_.size() * scale_; }
    [[nodiscard]] double advance_px() const { return layout_.lines[0].width * double{scale_}; }

    /// False if the cluster is left to the fonts.
    bool add_box_drawing(View<const char32_t> cluster, Size room, Vector<CellPiece>& pieces) {
        if (cluster.size() > 2 || (cluster.size() == 2 && !properties_of(cluster[1]).variation_selector()))
            return false;
        if (cluster[0] == BoxGlyph::blank_braille) return true;
        const GlyphId glyph = BoxGlyph{cluster[0], room.width}.id();
        if (glyph == 0 || (BoxGlyph::is_symbol(cluster[0]) && fonts_.character(style_.font(), cluster[0]).glyph != 0))
            return false;
        // A tile's gutter repeats its edge, so no filter can open a seam.
        const Request tile = plain_request()->of(Registry::index_of(boxes_), glyph).as_tile();
        pieces.push_back({tile.of_size(static_cast<float>(room.height)), {}, to_box({0, 0, room.width, room.height})});
        return true;
    }

    /// Appends the layout's glyphs at a part of their size, centred in the room on the baseline. Returns their ink.
    Box place(const Request& any, Size room, float factor, Vector<CellPiece>& pieces) {
        const CharacterTable& table = *layout_.styles[0].characters;
        const Line& line = layout_.lines[0];
        const double scale = double{scale_ * factor};
        const double left = (room.width - advance_px() * double{factor}) / 2;
        const Request sized = factor == 1 ? any : any.of_size(em_px() * factor);
        Box ink;
        for (std::size_t index = line.first_item; index < line.end_item; ++index) {
            const Item& item = layout_.items[index];
            if (!item.visible() || table[item.character()].is_bare_space()) continue;
            const Request request = request_for(sized, table, item.character(), 0, 1);
            const Rect picture = store_.rect_of(fonts_, request);
            if (picture.empty()) continue;
            const Point shift = layout_.shift_of(index);
            double x = line.origin - line.left + item.x() + double{shift.x};
            // A monospaced font draws a mark in a column of its own. With no anchor, it would stand after its letter.
            if (item.advance == 0 && item.x() > 0 && shift == Point() && item.is(Item::continues_cluster))
                x -= layout_.styles[0].spacing.pixels(table[item.character()].advance);
            const Point pen{static_cast<float>(snapped(left) + snapped(x * scale)),
                            static_cast<float>(cell_.baseline + snapped(double{shift.y} * scale))};
            ink = enclosing(ink, pieces.push_back({request, pen, moved(to_box(picture), pen)}).box);
        }
        return ink;
    }

    /// The slack in the advance allows for the rounding of the cell, and for synthetic bold.
    [[nodiscard]] bool may_stay(Box ink, Size room) const {
        const CharacterTable& table = *layout_.styles[0].characters;
        for (const Item& item : layout_.items) {
            const Character& character = table[item.character()];
            const bool is_own =
                character.link == 0 || table.link_of(character).origin == Registry::index_of(style_.font());
            if (item.visible() && (!is_own || character.glyph == 0)) return false;
        }
        const Point slack{static_cast<float>(cell_.size.width) / 2, static_cast<float>(cell_.size.height) / 2};
        return advance_px() > 0 && advance_px() <= 1.1 * room.width + 1 && ink.left >= -slack.x &&
               ink.top >= -slack.y && ink.right <= static_cast<float>(room.width) + slack.x &&
               ink.bottom <= static_cast<float>(room.height) + slack.y;
    }

    Registry& fonts_;
    Store& store_;
    Typesetter& typesetter_;
    Layout& layout_;
    const Style& style_;
    const CellGeometry& cell_;
    Font boxes_;
    float scale_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
