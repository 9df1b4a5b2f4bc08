// Consoles: grids of text on whole device pixels, with backgrounds, wide characters, bold and italic.
#pragma once

#include "draw.hpp"

namespace glyphcache {
inline namespace v0 {

namespace limits {
inline constexpr int console_columns = 1 << 14;
inline constexpr std::size_t console_cells = std::size_t{1} << 22; ///< in the rows that are in view
inline constexpr int console_cell_side = 1023;                     ///< in device pixels
inline constexpr std::size_t console_cell_characters = 64;         ///< a cell shows no more of its text
inline constexpr std::size_t console_styles = 32;                  ///< that are remembered
inline constexpr std::size_t console_clusters = 1 << 16;           ///< that are remembered for one style
} // namespace limits

namespace detail {

struct ConsoleCellValues {
    enum Flag : std::uint32_t {
        bold = 1,
        italic = 2,
        wide = 4,
        underline = 8,
        strike_through = 16,
        wavy = 32,
        has_underline_colour = 64,
    };
    static constexpr std::uint32_t all_flags = 0xFF;
    /// A content with this bit is no codepoint. It has the size of `text`'s units, and their number in its low 16 bits.
    static constexpr char32_t has_text = 1U << 23;

    [[nodiscard]] char32_t content() const { return packed >> 8; }
    [[nodiscard]] unsigned flags() const { return packed & all_flags; }
    void set_content(std::size_t value) { packed = static_cast<std::uint32_t>(value << 8) | flags(); }

    std::uint32_t packed = U' ' << 8; ///< the content, and then the flags
    Colour colour;
    Colour background = {0, 0, 0, 0};
    Colour underline_colour;
    const void* text = nullptr;
};

/// Whether a text that is passed as this type is gone at the end of the statement.
template <class T> using IfTemporaryString = std::enable_if_t<!std::is_trivially_destructible_v<T>>;

inline TextView text_view_of(const void* data, std::size_t units, std::size_t unit_bytes) {
    if (unit_bytes == 1) return {static_cast<const char*>(data), units};
    if (unit_bytes == 2) return {static_cast<const char16_t*>(data), units};
    return {static_cast<const char32_t*>(data), units};
}

Owned<Source> make_box_drawing_source(const Allocator& allocator);

struct ConsoleGridValues {
    Style style;
    Size cells;
    Point cell_size;
    decltype(&make_box_drawing_source) make_boxes = nullptr;
};

} // namespace detail

/// A blank with no background, unless it is given more. It is at most 24 bytes, and can be copied as such.
class ConsoleCell : public detail::Options<ConsoleCell, detail::ConsoleCellValues> {
public:
    ConsoleCell() = default;
    explicit ConsoleCell(char32_t codepoint) { values_.set_content(detail::valid_codepoint(codepoint)); }
    /// A whole cluster, such as a letter with its marks, or a flag. One of several codepoints is borrowed, and must
    /// last until draw_console returns.
    explicit ConsoleCell(TextView cluster) {
        std::size_t end = 0;
        if (!cluster.empty()) values_.set_content(cluster.next(end));
        if (end == cluster.size()) return;
        values_.set_content(Values::has_text | cluster.unit_bytes() << 16 |
                            detail::lesser(cluster.size(), 4 * limits::console_cell_characters));
        values_.text = cluster.data();
    }
    /// A temporary string would be gone before the cell is drawn.
    template <class Temporary, class = detail::IfTemporaryString<Temporary>>
    explicit ConsoleCell(Temporary&&) = delete; // NOLINT(bugprone-forwarding-reference-overload)

    /// Of the text and its lines; white by default.
    ConsoleCell& colour(Colour value) { return set(values_.colour, value); }
    ConsoleCell& background(Colour value) { return set(values_.background, value); }
    /// It takes the next column too, and the cell that is there is ignored. In the last column it stays narrow.
    ConsoleCell& wide(bool on = true) { return flag(Values::wide, on); }
    /// These two choose fonts as Style::bold and Style::italic do.
    ConsoleCell& bold(bool on = true) { return flag(Values::bold, on); }
    ConsoleCell& italic(bool on = true) { return flag(Values::italic, on); }
    ConsoleCell& underline(bool on = true) { return flag(Values::underline, on); }
    /// Turns it on, in this form, which it keeps when it is turned off and on again.
    ConsoleCell& underline(const Underline& form) {
        const detail::UnderlineValues& line = values_of(form);
        values_.underline_colour = line.colour;
        return flag(Values::wavy, line.wavy).flag(Values::has_underline_colour, line.has_colour).underline();
    }
    ConsoleCell& strike_through(bool on = true) { return flag(Values::strike_through, on); }
    /// Takes all from `pen` but its text and its width.
    ConsoleCell& styled_as(const ConsoleCell& pen) {
        constexpr std::uint32_t taken = Values::all_flags & ~Values::wide;
        values_.packed = (values_.packed & ~taken) | (pen.values_.packed & taken);
        values_.underline_colour = pen.values_.underline_colour;
        return colour(pen.colour()).background(pen.background());
    }

    [[nodiscard]] Colour colour() const { return values_.colour; }
    [[nodiscard]] Colour background() const { return values_.background; }
    [[nodiscard]] bool is_wide() const { return (values_.packed & Values::wide) != 0; }

private:
    using Values = detail::ConsoleCellValues;

    ConsoleCell& flag(std::uint32_t bit, bool on) {
        return set(values_.packed, on ? values_.packed | bit : values_.packed & ~bit);
    }
};

/// The shape of a console. Its cells are a whole number of device pixels wide and high: see cell_size_of.
class ConsoleGrid : public detail::Options<ConsoleGrid, detail::ConsoleGridValues> {
public:
    /// The style gives font, size, weight, look and any shaper, and may have no effect, blur or field. Colours and
    /// lines are each cell's own. Glyphs are tinted, unless the style or the cache names ColourMode::baked.
    ConsoleGrid(const Style& style, int columns, int rows) { values_ = {style, {columns, rows}, {}, nullptr}; }

    /// In logical pixels. A side of 0, the default, is the style's: the advance of "0" with any letter spacing, and the
    /// distance between lines.
    ConsoleGrid& cell_size(float width, float height) { return set(values_.cell_size, {width, height}); }
    /// Takes box, block, braille and Powerline characters from a built-in source that fills the cell exactly.
    ConsoleGrid& box_drawing(bool on = true) {
        return set(values_.make_boxes, on ? &detail::make_box_drawing_source : nullptr);
    }
};

namespace detail {

/// Either all the cells, or else `read_row(row, columns, out)`, which writes the first so many of a row.
struct ConsoleContent {
    View<const ConsoleCell> cells;
    const Callback<void(int, int, ConsoleCell*)>* read_row = nullptr;
};

Result<DrawReport> draw_console_cells(Cache& cache, const Destination& to, const ConsoleGrid& console, Point origin,
                                      const ConsoleContent& content, const DrawOptions& options);

} // namespace detail

/// Draws the backgrounds and then the text of a console whose top left corner lies at `origin`. `cells` is either all
/// the ConsoleCells, row after row, or a callable `cell_at(int column, int row)` that gives each. That is asked at most
/// once for a cell, and only for the rows in or next to the options' clip.
template <class Sink, class Cells>
Result<DrawReport> draw_console(Cache& cache, Sink&& sink, const ConsoleGrid& grid, Point origin, Cells&& cells,
                                const DrawOptions& options = {}) {
    if constexpr (std::is_invocable_v<Cells&, int, int>) {
        const auto read = [&](int row, int columns, ConsoleCell* out) {
            for (int column = 0; column < columns; ++column) out[column] = cells(column, row);
        };
        const detail::Callback<void(int, int, ConsoleCell*)> read_row(read);
        return detail::draw_console_cells(cache, detail::destination_of(sink), grid, origin, {{}, &read_row}, options);
    } else {
        return detail::draw_console_cells(cache, detail::destination_of(sink), grid, origin, {cells, nullptr}, options);
    }
}

/// The width and height of the grid's cells at the cache's display scale, in logical pixels.
Result<Point> cell_size_of(Cache& cache, const ConsoleGrid& grid);

/// The grapheme cluster that starts at `offset`, which is moved past it. It is empty at the text's end.
TextView next_cluster(TextView text, std::size_t& offset);

/// The columns that a cluster takes in a console, which are 0, 1 or 2. For a longer text it is the sum.
std::size_t columns_of(TextView text);

struct PrintedCells {
    std::size_t columns = 0; ///< the cells that were written
    std::size_t units = 0;   ///< of the text, up to the first cluster that found no room
};

/// Writes the text's clusters into `cells` from the first on, each styled as `pen` and as wide as columns_of says, for
/// as long as they fit. One of no width, such as a tab or a line end, is passed over. The cells borrow the text.
PrintedCells print_cells(View<ConsoleCell> cells, TextView text, const ConsoleCell& pen = {});
template <class Temporary, class = detail::IfTemporaryString<Temporary>>
PrintedCells print_cells(View<ConsoleCell>, Temporary&&, const ConsoleCell& = {}) = delete;

} // namespace v0
} // namespace glyphcache
