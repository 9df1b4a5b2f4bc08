// Turns the cells of a grid into quads.
#pragma once

#include "../api/cells.hpp"
#include "emitter.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class CellPainter {
public:
    CellPainter(const Easel& easel, QuadBuffer& out, const CellGridValues& grid, Point origin,
                const DrawValues& options)
        : fonts_(easel.fonts), store_(easel.store), grid_(grid), origin_(origin), options_(options),
          emitter_(easel, out, options) {}

    /// The columns and rows to visit.
    Result<Rect> begin() {
        GLYPHCACHE_TRY(fonts_.validate(grid_.font));
        if (!is_valid_drawing(origin_, options_)) return invalid_drawing(origin_, options_);
        if (options_.counts()) return Error(Errc::invalid_value, "a grid of cells takes no cursor and no reveal");
        GLYPHCACHE_TRY(validate_count("the number of columns", grid_.cells.width, 0, limits::grid_side));
        GLYPHCACHE_TRY(validate_count("the number of rows", grid_.cells.height, 0, limits::grid_side));
        GLYPHCACHE_TRY(
            validate_numbers({{"a cell's width", grid_.cell_size.x, limits::smallest_text_size, limits::coordinate},
                              {"a cell's height", grid_.cell_size.y, limits::smallest_text_size, limits::coordinate}}));
        const FontMetrics metrics = fonts_.face(grid_.font).metrics(1);
        const float line = metrics.ascent + metrics.descent;
        const float largest = limits::text_size / greater(store_.target().scale, 1.0F);
        size_ = !within(grid_.font_size, 0, 0)
                    ? grid_.font_size
                    : clamped(grid_.cell_size.y / (line > 0 ? line : 1), limits::smallest_text_size, largest);
        baseline_ = (grid_.cell_size.y - line * size_) / 2 + metrics.ascent * size_;
        LookValues look;
        look.mode = grid_.mode;
        const Result<Request> request = store_.target().request(size_, {}, look, {});
        GLYPHCACHE_TRY(request);
        request_ = *request;
        GLYPHCACHE_TRY(store_.begin_drawing(fonts_));
        emitter_.begin_layer();

        const Rect visible =
            options_.clipped ? cells_near(options_.clip) : Rect{0, 0, grid_.cells.width, grid_.cells.height};
        if (!visible.empty() && area(visible.size()) > static_cast<std::int64_t>(limits::visible_cells)) {
            return Error(Errc::limit_exceeded, "%dx%d cells are in view, and the limit is %zu: give a clip",
                         visible.width, visible.height, limits::visible_cells);
        }
        return visible.empty() ? Rect() : visible;
    }

    void add(int column, int row, const Cell& cell) {
        if (cell.kind == Cell::Kind::empty || cell.colour.a == 0) return;
        CharacterTable& table = fonts_.characters(grid_.font);
        Character character;
        if (cell.kind == Cell::Kind::character) {
            character = table.find(cell.value <= last_codepoint ? cell.value : replacement_character);
            if (character.invisible() || character.is_bare_space()) return;
        } else {
            Face& face = fonts_.face(grid_.font);
            character.glyph = face.existing(cell.value + 1);
            character.advance = face.advance(character.glyph);
        }
        const CharacterTable::Link& link = table.link_of(character);
        const Request request = request_.of(link.index, character.glyph).in_colour(cell.colour);
        // Neighbours work their shared edge out alike, so no seam can open.
        const Box box{edge(origin_.x, grid_.cell_size.x, column), edge(origin_.y, grid_.cell_size.y, row),
                      edge(origin_.x, grid_.cell_size.x, column + 1), edge(origin_.y, grid_.cell_size.y, row + 1)};
        if (link.face->info().is_tile_sheet && character.glyph != 0)
            add_tile(request, box, cell.flip);
        else
            add_glyph(request, box, cell.flip, character.advance);
    }

    [[nodiscard]] DrawReport report() const { return emitter_.report(); }

private:
    static float edge(float origin, float size, int index) {
        return static_cast<float>(static_cast<double>(origin) + static_cast<double>(size) * index);
    }

    /// A glyph that is no tile may reach out of its cell.
    [[nodiscard]] Rect cells_near(Box view) const {
        float ems = 0;
        for (const CharacterTable::Link& link : fonts_.characters(grid_.font).chain())
            ems = greater(ems, link.face->info().is_tile_sheet ? 0 : link.face->reach());
        const auto index = [&](float at, float origin, float size, float side, int count) {
            const double cells =
                (static_cast<double>(at) - static_cast<double>(origin) + static_cast<double>(side * ems * size_)) /
                static_cast<double>(size);
            return static_cast<int>(
                clamped(side < 0 ? std::floor(cells) : std::ceil(cells), 0.0, static_cast<double>(count)));
        };
        const int left = index(view.left, origin_.x, grid_.cell_size.x, -1, grid_.cells.width);
        const int top = index(view.top, origin_.y, grid_.cell_size.y, -1, grid_.cells.height);
        return {left, top, index(view.right, origin_.x, grid_.cell_size.x, 1, grid_.cells.width) - left,
                index(view.bottom, origin_.y, grid_.cell_size.y, 1, grid_.cells.height) - top};
    }

    void add_tile(Request request, Box box, Flip flip) {
        const Request as_glyph = request;
        request = request.as_tile();
        if (emitter_.culling().hides(box)) return;
        const Fetched fetched = emitter_.fetch(request);
        if (fetched.damaged)
            return add_glyph(as_glyph.of(request.face(), 0), box, flip, fonts_.face_at(request.face())->advance(0));
        if (fetched.entry != 0) add_quad(fetched.entry, request, box, flip);
    }

    void add_glyph(const Request& request, Box cell, Flip flip, Em advance) {
        const double scale = static_cast<double>(store_.target().scale);
        const double left = static_cast<double>(cell.left + cell.right) / 2 - advance * pixels_per_em_unit(size_) / 2;
        const Rect picture = store_.rect_of(fonts_, request);
        Box box =
            moved(to_box(picture), {static_cast<float>(snapped(left * scale)),
                                    static_cast<float>(snapped(static_cast<double>(cell.top + baseline_) * scale))});
        const auto mirror = [&](float low, float high) {
            return static_cast<float>(snapped(static_cast<double>(low + high) * scale));
        };
        if (flips_across(flip))
            box = {mirror(cell.left, cell.right) - box.right, box.top, mirror(cell.left, cell.right) - box.left,
                   box.bottom};
        if (flips_down(flip))
            box = {box.left, mirror(cell.top, cell.bottom) - box.bottom, box.right,
                   mirror(cell.top, cell.bottom) - box.top};
        box = scaled(box, 1 / store_.target().scale);
        if (picture.empty() || emitter_.culling().hides(box)) return;
        if (const Fetched fetched = emitter_.fetch(request); fetched.entry != 0)
            add_quad(fetched.entry, request, box, flip);
    }

    static bool flips_across(Flip flip) { return flip == Flip::horizontal || flip == Flip::both; }
    static bool flips_down(Flip flip) { return flip == Flip::vertical || flip == Flip::both; }

    void add_quad(EntryId entry, const Request& request, Box box, Flip flip) {
        Quad quad = store_.quad_of(entry, request);
        quad.box = box;
        if (flips_across(flip)) std::swap(quad.uv.left, quad.uv.right);
        if (flips_down(flip)) std::swap(quad.uv.top, quad.uv.bottom);
        emitter_.add(quad);
    }

    Registry& fonts_;
    Store& store_;
    const CellGridValues& grid_;
    Point origin_;
    const DrawValues& options_;
    Emitter emitter_;
    Request request_;
    float size_ = 0;
    float baseline_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
