// Turns the rows of a console into quads: the kernels take what is warm, and the rest is added here one at a time.
#pragma once

#include "../../cache/bar_shape.hpp"
#include "../emitter.hpp"
#include "kernels.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Backgrounds and lines are one layer, and the text is another. So no background hides a neighbour's overhang, and a
/// console is one run for each page that it uses.
class ConsolePainter {
public:
    /// The options are valid. `plain` is the fitter's plain request, and `runs` is working memory.
    ConsolePainter(const Easel& easel, QuadBuffer& out, const DrawValues& options, const CellGeometry& cell,
                   ConsoleTable& table, CellFitter& fitter, const Request& plain, Vector<ColourRun>& runs)
        : store_(easel.store), tables_(easel.tables), out_(out), cell_(cell), table_(table), fitter_(fitter),
          plain_(plain), runs_(runs), emitter_(easel, out, options), kernels_(ConsoleKernels::of(out.form())) {}

    void begin_layer() { emitter_.begin_layer(); }
    [[nodiscard]] DrawReport report() const { return emitter_.report(); }

    GLYPHCACHE_NOINLINE void add_backgrounds(const ConsoleRow& row) {
        runs_.resize_unwritten(row.end - row.first + 1);
        const FoundRuns found = find_runs(row, runs_.data(), [](const Values& cell) { return cell.background; });
        fill(row, found.count, {0, cell_.size.height});
        if ((found.flags & Values::underline) != 0) {
            fill(row, find_lines(row, Values::underline, Values::wavy), cell_.underline);
            if ((found.flags & Values::wavy) != 0) add_waves(row, find_lines(row, Values::underline | Values::wavy, 0));
        }
        if ((found.flags & Values::strike_through) != 0)
            fill(row, find_lines(row, Values::strike_through, 0), cell_.strike_through);
    }

    GLYPHCACHE_NOINLINE Result<void> add_text(const ConsoleRow& row) {
        table_.follow(tables_);
        for (std::size_t column = row.first; column < row.end; column += row.is_wide(column) ? 2U : 1U) {
            if (GLYPHCACHE_LIKELY(table_.has_followed(tables_))) {
                column = kernels_.write_ready(row, column, table_, finish_, {clear_box(row, column), texture_}, store_,
                                              out_);
                if (column == row.end) break;
            }
            GLYPHCACHE_TRY(add_cell(row, column));
        }
        return {};
    }

private:
    using Values = ConsoleCellValues;

    /// Finds the runs of the cells that have all the flags of `with`, and none of `without`. Returns their number.
    GLYPHCACHE_NOINLINE std::size_t find_lines(const ConsoleRow& row, unsigned with, unsigned without) {
        const unsigned own_colour = (with & Values::underline) != 0 ? unsigned{Values::has_underline_colour} : 0;
        const auto colour_of = [=](const Values& cell) {
            const Colour colour = (cell.packed & own_colour) != 0 ? cell.underline_colour : cell.colour;
            const bool has_line = (cell.packed & (with | without)) == with;
            return bit_cast<Colour>(bit_cast<std::uint32_t>(colour) & (0U - unsigned{has_line}));
        };
        return find_runs(row, runs_.data(), colour_of).count;
    }

    /// A picture of whole periods is repeated from the console's left edge, and cut to each run. So runs join up.
    GLYPHCACHE_NOINLINE void add_waves(const ConsoleRow& row, std::size_t count) {
        const int stroke = cell_.wave.thickness;
        const int strokes = BarShape::wave_period * greater(8 / stroke, 1);
        const double length = strokes * stroke;
        const Request wave = plain_.as_bar(BarShape::wave(strokes, 0).code(), stroke);
        const float top = row.top + static_cast<float>(cell_.wave.top);
        const float bottom = top + static_cast<float>(BarShape::wave_height * stroke);
        for (std::size_t at = 0; at < count; ++at) {
            const Box run =
                scaled({row.x_of(runs_[at].column), top, row.x_of(runs_[at + 1].column), bottom}, row.to_logical);
            if (runs_[at].colour.a == 0 || emitter_.culling().hides(run)) continue;
            const Request request = wave.in_colour(runs_[at].colour);
            const EntryId entry = emitter_.fetch(request).entry;
            if (entry == 0) continue;
            const auto repeats_before = [&](std::size_t index) {
                return runs_[index].column * double{row.cell_width} / length;
            };
            for (auto repeat = static_cast<int>(repeats_before(at)); repeat < repeats_before(at + 1); ++repeat) {
                const Point pen{static_cast<float>(row.left + repeat * length), top};
                Quad quad = store_.quad_of(entry, request);
                quad.box = scaled(moved(to_box(store_.picture_rect(entry)), pen), row.to_logical);
                if (trim_to(run, quad.box, quad.uv) && !emitter_.culling().hides(quad.box)) emitter_.add(quad);
            }
        }
    }

    /// Fills a stripe of the first so many runs. Until the solid picture is at hand, they go one at a time.
    void fill(const ConsoleRow& row, std::size_t count, CellGeometry::Stripe stripe) {
        const float top = row.top + static_cast<float>(stripe.top);
        const float bottom = top + static_cast<float>(stripe.thickness);
        Culling& culling = emitter_.culling();
        std::size_t at = 0;
        for (; at < count && (!has_solid_ || plain_.baked || culling.has_occluders()); ++at) {
            const Box box{row.x_of(runs_[at].column), top, row.x_of(runs_[at + 1].column), bottom};
            const Box seen = intersection(scaled(box, row.to_logical), culling.clip());
            if (runs_[at].colour.a != 0 && !culling.hides(seen)) add_rectangle(seen, runs_[at].colour);
        }
        if (at == count) return;
        kernels_.fill(row, {&runs_[at], count - at}, top, bottom, solid_.uv,
                      {culling.clip(), {solid_.page, solid_.format, solid_.texture_size}}, out_);
    }

    /// It shows the middle texel of a solid square, so that no filter reaches the gutter.
    GLYPHCACHE_NOINLINE void add_rectangle(Box box, Colour colour) {
        const Request request = plain_.as_bar(3, 3).in_colour(colour);
        const EntryId entry = emitter_.fetch(request).entry;
        if (entry == 0) return;
        solid_ = store_.quad_of(entry, request);
        solid_.box = box;
        solid_.uv = to_uv(to_box(grown(store_.texture_rect(entry), -1)), solid_.texture_size);
        has_solid_ = true;
        out_.add(solid_);
    }

    /// The kernel may take quads inside it, which are within the clip and clear of the occluders.
    Box clear_box(const ConsoleRow& row, std::size_t column) {
        Culling& culling = emitter_.culling();
        if (GLYPHCACHE_LIKELY(!culling.has_occluders())) return culling.clip();
        const auto height = static_cast<float>(cell_.size.height);
        const Box clear = culling.clear_from(row.x_of(column) * row.to_logical, (row.top - height / 2) * row.to_logical,
                                             (row.top + 1.5F * height) * row.to_logical);
        return clear.empty() ? Box() : clear;
    }

    /// What the kernel does, for any cell.
    GLYPHCACHE_NOINLINE Result<void> add_cell(const ConsoleRow& row, std::size_t column) {
        const Values& cell = values_of(row.cells[column]);
        if (cell.colour.a == 0) return {};
        const unsigned flags = row.is_wide(column) ? cell.flags() : cell.flags() & ~unsigned{Values::wide};
        std::size_t place = table_.known_place(cell.content(), flags);
        if (place == 0) {
            char32_t codepoints[limits::console_cell_characters];
            const Result<std::size_t> found = table_.place_of({codepoints, read(cell, codepoints)}, flags, fitter_);
            GLYPHCACHE_TRY(found);
            place = *found;
        }

        const Point corner{row.x_of(column), row.top};
        const View<const CellPiece> pieces = table_.pieces_of(place);
        for (const CellPiece& piece : pieces) {
            if (emitter_.culling().hides(scaled(moved(piece.box, corner), row.to_logical))) continue;
            CellQuad quad = table_.quads()[place];
            if (quad.finish != ReadyQuad::unfilled && table_.has_followed(tables_)) {
                store_.touch(quad.entry);
                store_.count_hits(1);
            } else {
                const Fetched fetched = emitter_.fetch(piece.request.in_colour(cell.colour));
                if (fetched.entry == 0) continue;
                quad = quad_of(fetched, piece.pen);
                const bool is_reusable = !plain_.baked && !fetched.damaged && !fetched.takes_text_colour;
                if (pieces.size() == 1 && is_reusable) table_.quads()[place] = quad;
            }
            add_quad(quad, scaled(moved(quad.box, corner), row.to_logical), cell.colour);
        }
        return {};
    }

    /// Returns how many codepoints it has written, which is at least one.
    static std::size_t read(const Values& cell, char32_t* codepoints) {
        const char32_t content = codepoints[0] = cell.content();
        if (content < Values::has_text) return 1;
        const TextView text = text_view_of(cell.text, content & 0xFFFFU, (content - Values::has_text) >> 16);
        std::size_t count = 0;
        for (std::size_t at = 0; at < text.size() && count < limits::console_cell_characters;)
            codepoints[count++] = text.next(at);
        return count;
    }

    [[nodiscard]] CellQuad quad_of(Fetched fetched, Point pen) const {
        const PageId page = store_.page_of(fetched.entry);
        return {moved(to_box(store_.picture_rect(fetched.entry)), pen),
                to_uv(to_box(store_.texture_rect(fetched.entry)), store_.page(page).size),
                2 * page + fetched.own_colours, fetched.entry};
    }

    /// The kernel goes on with the page of the latest glyph that has no colours of its own.
    void add_quad(const CellQuad& quad, Box box, Colour colour) {
        const PageValues& page = store_.page(quad.finish / 2);
        const Texture texture{quad.finish / 2, page.format, page.size};
        const bool own_colours = quad.finish % 2 != 0;
        if (!own_colours) {
            finish_ = quad.finish;
            texture_ = texture;
        }
        emitter_.add({texture.page, texture.format, texture.size, box, quad.uv,
                      plain_.in_colour(colour).quad_colour(own_colours, texture.format)});
    }

    Store& store_;
    const QuadTables& tables_;
    QuadBuffer& out_;
    const CellGeometry& cell_;
    ConsoleTable& table_;
    CellFitter& fitter_;
    Request plain_;
    Vector<ColourRun>& runs_;
    Emitter emitter_;
    ConsoleKernels kernels_;
    Quad solid_; // its texels stay until the frame is over, even if the picture is moved
    bool has_solid_ = false;
    Finish finish_ = ReadyQuad::unfilled - 1; // these two are the kernel's; no quad has this finish
    Texture texture_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
