// PostScript outlines. stb_truetype draws each charstring; finding it, accents and the font matrix are ours, since stb
// ignores the last two and searches a CID font's ranges from the start for every glyph.
#pragma once

#include "charstring.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail::sfnt {

class CffOutlines {
public:
    explicit CffOutlines(const Allocator& allocator) : decoder_(allocator), subfonts_(allocator) {}

    GLYPHCACHE_COLD Fault open(Reader cff, float units_per_em) {
        if (cff.u8(0) != 1) return "has an unknown version";
        Reader rest = cff.from(cff.u8(2));
        CffIndex skipped;
        CffIndex top_dicts;
        Bytes top;
        if (!skipped.take_from(rest) || !top_dicts.take_from(rest) || !skipped.take_from(rest) ||
            !global_subroutines_.take_from(rest) || !top_dicts.get(0, top)) {
            return "has an INDEX that is malformed or cut short";
        }
        if (top.size() > limits::cff_dict_bytes) return long_dict;
        const CffEntry type(top, CffEntry::charstring_type);
        if (type.size() != 0 && type.offset() != 2) return "has charstrings of another type than 2";
        rest = part_at(cff, top, CffEntry::charstrings);
        if (!charstrings_.take_from(rest) || charstrings_.size() == 0)
            return "has its charstrings missing or cut short";
        charset_offset_ = CffEntry(top, CffEntry::charset).offset();
        charset_ = cff.from(charset_offset_);

        // As in FreeType, 'head' decides the size of the em, and the matrix only slants, stretches and moves.
        Matrix matrix;
        const bool has_matrix = read_matrix(top, matrix);
        const float scale = greater(matrix.yy, -matrix.yy);
        if (has_matrix) matrix = product(scaling(1 / scale), matrix);
        if (CffEntry(top, CffEntry::cid_registry).size() == 0) return add_subfont(cff, top, matrix);

        CffIndex dicts;
        rest = part_at(cff, top, CffEntry::font_dicts);
        if (!dicts.take_from(rest) || dicts.size() == 0 || dicts.size() > 256) return "has a malformed FDArray";
        subfont_choice_ = part_at(cff, top, CffEntry::font_dict_choice);
        const std::uint32_t format = subfont_choice_.u8(0);
        if (subfont_choice_.empty() || (format != 0 && format != 3)) return "has a malformed FDSelect";
        // The step from glyph units to the em is in one of the two matrices, and the other is near 1.
        const Matrix outer = product(matrix, scaling(scale > 0.5F ? units_per_em : 1));
        for (std::uint32_t i = 0; i < dicts.size(); ++i) {
            Bytes dict;
            if (!dicts.get(i, dict)) return "has a malformed FDArray";
            if (dict.size() > limits::cff_dict_bytes) return long_dict;
            Matrix inner;
            if (const Fault fault = add_subfont(cff, dict, read_matrix(dict, inner) ? product(outer, inner) : matrix))
                return fault;
        }
        return nullptr;
    }
    [[nodiscard]] bool is_open() const { return !subfonts_.empty(); }

    Fault append(GlyphId glyph, Path& path, Budget& budget) {
        const std::uint32_t choice = subfont_of(glyph);
        if (choice >= subfonts_.size()) return "FDSelect in 'CFF ' gives it no font dictionary";
        const Subfont& subfont = subfonts_[choice];
        const std::size_t first = path.points().size();
        Accented accented;
        Fault fault = draw(glyph, subfont, path, budget, accented);
        if (!fault && accented.base >= 0) fault = draw_accented(accented, subfont, path, budget);
        if (!fault && subfont.is_transformed && !subfont.matrix.apply(points_from(first, path))) return Matrix::too_far;
        return fault;
    }

private:
    static constexpr Fault long_dict = "has a DICT longer than limits::cff_dict_bytes";

    /// A CID font has up to 256 of these, and any other font one.
    struct Subfont {
        CffIndex subroutines;
        Matrix matrix; ///< for points with y down
        bool is_transformed = false;
    };

    GLYPHCACHE_COLD static Reader part_at(Reader data, Bytes dict, CffEntry::Key key) {
        const std::uint32_t offset = CffEntry(dict, key).offset();
        return offset == 0 ? Reader() : data.from(offset);
    }

    static Matrix scaling(float scale) { return {scale, 0, 0, scale}; }
    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE static Matrix product(const Matrix& a, const Matrix& b) {
        return {a.xx * b.xx + a.xy * b.yx, a.yx * b.xx + a.yy * b.yx,        a.xx * b.xy + a.xy * b.yy,
                a.yx * b.xy + a.yy * b.yy, a.xx * b.dx + a.xy * b.dy + a.dx, a.yx * b.dx + a.yy * b.dy + a.dy};
    }

    /// A matrix that makes no sense counts as absent, as in FreeType.
    GLYPHCACHE_COLD static bool read_matrix(Bytes dict, Matrix& matrix) {
        const CffEntry entry(dict, CffEntry::font_matrix);
        float values[6];
        for (std::size_t i = 0; i < 6; ++i) {
            values[i] = static_cast<float>(entry.number(i));
            if (!within(values[i], -100, 100)) return false;
        }
        if (within(values[3], -1e-6F, 1e-6F)) return false;
        matrix = {values[0], values[1], values[2], values[3], values[4], values[5]};
        return true;
    }

    GLYPHCACHE_COLD Fault add_subfont(Reader cff, Bytes dict, const Matrix& matrix) {
        Subfont subfont;
        subfont.matrix = {matrix.xx, -matrix.yx, -matrix.xy, matrix.yy, matrix.dx, -matrix.dy};
        const float changes[] = {matrix.xx - 1, matrix.yx, matrix.xy, matrix.yy - 1, matrix.dx, matrix.dy};
        for (const float change : changes) subfont.is_transformed |= !within(change, -1e-5F, 1e-5F);

        const CffEntry place(dict, CffEntry::private_dict);
        const Reader from_private = cff.from(place.offset(1));
        if (!from_private.has(0, place.offset(0))) return "has a Private DICT outside it";
        if (place.offset(0) > limits::cff_dict_bytes) return long_dict;
        const std::uint32_t offset =
            CffEntry(from_private.part(0, place.offset(0)).bytes(), CffEntry::subroutines).offset();
        Reader subroutines = from_private.from(offset);
        if (offset != 0 && !subfont.subroutines.take_from(subroutines)) return "has subroutines that are cut short";
        subfonts_.push_back(subfont);
        return nullptr;
    }

    [[nodiscard]] std::uint32_t subfont_of(GlyphId glyph) const {
        if (subfont_choice_.u8(0) == 0) return subfont_choice_.u8(1 + glyph);
        return last_record_up_to(glyph, 2, subfont_choice_.from(3), subfont_choice_.u16(1), 3).u8(2);
    }

    static View<Point> points_from(std::size_t first, Path& path) {
        return path.points().slice(first, path.points().size() - first);
    }

    GLYPHCACHE_NOINLINE Fault draw(GlyphId glyph, const Subfont& subfont, Path& path, Budget& budget,
                                   Accented& accented) {
        Bytes charstring;
        if (!charstrings_.get(glyph, charstring)) return "its charstring lies outside 'CFF '";
        CharstringFlattener flattener(global_subroutines_, subfont.subroutines, decoder_, budget);
        if (const Fault fault = flattener.flatten(charstring)) return fault;
        accented = flattener.accented();
        const View<const stb::Vertex> vertices = decoder_.run_charstring(flattener.size());
        if (vertices.empty()) return "its charstring has a reserved operator, or one with too few operands";
        if (!budget.spend_points(vertices.size())) return Budget::no_points;

        const auto at = [](int x, int y) { return Point{static_cast<float>(x), static_cast<float>(-y)}; };
        PathWriter writer(path, vertices.size(), 3 * vertices.size());
        for (const stb::Vertex& vertex : vertices) {
            const Point to = at(vertex.x, vertex.y);
            if (vertex.type != stb::move_vertex) {
                // Lines and curves come in no order that a branch predictor could learn.
                const std::size_t controls = vertex.type == stb::line_vertex ? 0 : 2;
                writer.point[0] = at(vertex.cx, vertex.cy);
                writer.point[1] = at(vertex.cx1, vertex.cy1);
                writer.point += controls;
                *writer.point++ = to;
                *writer.verb++ = static_cast<Path::Verb>(static_cast<std::size_t>(Path::Verb::line) + controls);
            } else if (&vertex + 1 != vertices.end() && (&vertex + 1)->type != stb::move_vertex) {
                *writer.point++ = to;
                *writer.verb++ = Path::Verb::move;
            }
        }
        return nullptr;
    }

    GLYPHCACHE_COLD Fault draw_accented(const Accented& parts, const Subfont& subfont, Path& path, Budget& budget) {
        const GlyphId accent = standard_glyph(parts.accent);
        const GlyphId base = standard_glyph(parts.base);
        if (accent == 0 || base == 0) return "it is an accented letter whose parts the font lacks";
        if (!budget.spend_steps(charstrings_.size() / 2)) return Budget::no_steps;
        const std::size_t first = path.points().size();
        Accented nested;
        if (const Fault fault = draw(accent, subfont, path, budget, nested)) return fault;
        if (!Matrix{1, 0, 0, 1, parts.accent_offset.x, -parts.accent_offset.y}.apply(points_from(first, path)))
            return Matrix::too_far;
        if (nested.base < 0) {
            if (const Fault fault = draw(base, subfont, path, budget, nested)) return fault;
        }
        return nested.base < 0 ? nullptr : "it is an accented letter made of another";
    }

    /// The standard encoding gives the strings from 1 upwards to these runs of codes (appendix B). 0 if it has none.
    GLYPHCACHE_COLD static std::uint32_t standard_string(std::int32_t code) {
        static constexpr std::uint8_t runs[][2] = {{32, 126},  {161, 175}, {177, 180}, {182, 189}, {191, 191},
                                                   {193, 200}, {202, 203}, {205, 208}, {225, 225}, {227, 227},
                                                   {232, 235}, {241, 241}, {245, 245}, {248, 251}};
        std::int32_t string = 1;
        for (const auto& run : runs) {
            if (code >= run[0] && code <= run[1]) return static_cast<std::uint32_t>(string + code - run[0]);
            string += run[1] - run[0] + 1;
        }
        return 0;
    }

    /// Through the charset, which lists the glyphs' strings singly or in runs (section 13). 0 if there is none.
    [[nodiscard]] GLYPHCACHE_COLD GlyphId standard_glyph(std::int32_t code) const {
        const std::uint32_t string = standard_string(code);
        const bool is_iso_adobe = charset_offset_ == 0;
        if (is_iso_adobe || string == 0) return string < charstrings_.size() ? string : 0;
        const std::uint32_t format = charset_.u8(0);
        if (charset_offset_ <= 2 || format > 2) return 0;
        GlyphId glyph = 1;
        for (std::size_t at = 1; glyph < charstrings_.size(); at += 2 + format) {
            const std::uint32_t further = format == 0 ? 0 : format == 1 ? charset_.u8(at + 2) : charset_.u16(at + 2);
            const std::uint32_t place = string - charset_.u16(at);
            if (place <= further) return glyph + place;
            glyph += further + 1;
        }
        return 0;
    }

    CffIndex charstrings_;
    CffIndex global_subroutines_;
    Reader subfont_choice_;
    Reader charset_;
    std::uint32_t charset_offset_ = 0;
    stb::Decoder decoder_;
    Vector<Subfont> subfonts_;
};

} // namespace detail::sfnt
} // namespace v0
} // namespace glyphcache
