// A text that is being edited, as a sequence of pieces, each of which shows some lines of a sheet.
#pragma once

#include "../core/sum_tree.hpp"
#include "sheet.hpp"
#include "typesetter.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// An edit gives the first piece that it touches a *draft* of the new text, and marks the others as replaced. They all
/// keep their lines until the drafts are laid out. No piece knows where it lies, so none is moved by an edit before it.
class Patchwork final : public EditedText {
public:
    /// Takes a text and its layout, which must be whole and have no max_lines.
    Patchwork(const Allocator& allocator, KeptText& text, IndexedLayout& laid, const Style& style)
        : allocator_(allocator), style_(style), pieces_(allocator), sheets_(allocator), unused_(allocator),
          spans_(allocator), scratch_(allocator), fonts_(allocator), fonts_identity_(laid.layout.fonts_identity),
          fonts_revision_(laid.layout.fonts_revision) {
        const SheetId first = new_sheet();
        std::swap(sheet(first).text, text);
        std::swap(sheet(first).laid, laid);
        pieces_.insert(0, {}, {});
        show_sheet(0, first, sheet(first).lines().size(), false);
        traits_ = traits();
        sum_up();
    }

    [[nodiscard]] std::size_t size() const override { return pieces_.total().text_units; }
    [[nodiscard]] std::size_t span_count() const { return pieces_.total().text_spans; }

    [[nodiscard]] TextPart part_with(std::size_t offset) const override {
        const Found found = find_text(offset);
        const Content content = content_of(found.value);
        return {slice_of(content.rich.text, content.begin, content.end), found.before.text_units};
    }

    void copy_to(KeptText& text) const override {
        text.clear();
        for (std::size_t index = 0; index < pieces_.size(); ++index) append_to(text, pieces_[index], true);
    }

    TextView slice(std::size_t begin, std::size_t end) override {
        TextPart part = part_with(begin);
        if (end <= part.end()) return slice_of(part.text, begin - part.begin, end - part.begin);
        for (scratch_.clear(); begin < end; begin = part.end()) {
            part = part_with(begin);
            scratch_.append(part.text, begin - part.begin, lesser(end, part.end()) - part.begin, false);
        }
        return scratch_.rich().text;
    }

    /// The offsets are the starts of characters. `added` may be a part of this text.
    void replace(std::size_t begin, std::size_t end, const RichText& added) {
        scratch_.assign(added);
        const std::size_t earliest = leans_on_earlier(begin) ? begin - 1 : begin;
        const std::size_t first = cut(earliest, false);
        const std::size_t last = cut(end, true);
        const std::size_t start = find_text(earliest).before.text_units;
        Piece piece = pieces_[first];
        if (piece.draft == no_sheet) {
            const SheetId draft = new_sheet();
            append_to(sheet(draft).text, piece, false);
            piece.draft = draft;
        }
        for (std::size_t index = first + 1; index < last; ++index) {
            Piece replaced = pieces_[index];
            append_to(sheet(piece.draft).text, replaced, true);
            if (replaced.draft != no_sheet) discard(std::exchange(replaced.draft, no_sheet));
            replaced.is_replaced = true;
            pieces_.set(index, replaced, sums_of(replaced));
        }
        sheet(piece.draft).text.replace(begin - start, end - start, scratch_.rich());
        if (scratch_.memory() > reused_bytes) scratch_ = KeptText(allocator_);
        pieces_.set(first, piece, sums_of(piece));
    }

    Result<void> lay_out_edits(Typesetter& typesetter, Registry& fonts) override {
        while (pieces_.total().drafts != 0) {
            const Found found = pieces_.first_past(&LineCounts::drafts, 0U);
            const Piece& piece = found.value;
            GLYPHCACHE_TRY(lay_out(typesetter, fonts, sheet(piece.draft)));
            const std::size_t next = found.index + 1;
            while (next < pieces_.size() && pieces_[next].is_replaced) erase(next);
            // After its line end, a draft has an empty line, whose place is that of the next piece.
            const std::size_t lines = sheet(piece.draft).lines().size() - (next < pieces_.size() ? 1 : 0);
            show_sheet(found.index, piece.draft, lines, piece.continues_span);
            release(piece.sheet);
            sum_up();
            fonts_revision_ = fonts.revision();
        }
        return {};
    }

    /// That is for what one span does to the rest, to report too many lines, or to be rid of text that is long gone.
    [[nodiscard]] bool needs_fresh_start() const override {
        return !traits().lays_out_as(traits_) || (traits() + traits_).ties_paragraphs ||
               pieces_.total().lines > limits::lines || units_in_sheets_ > 3 * size() + tolerated_units;
    }

    [[nodiscard]] const Overview& overview() const override { return overview_; }

    [[nodiscard]] LineRange range_with_line(std::size_t number) const override {
        return range_of(pieces_.first_past(&LineCounts::lines, as_count(number)));
    }
    [[nodiscard]] LineRange range_with_offset(std::size_t offset) const override {
        return range_of(pieces_.first_past(&LineCounts::units, as_count(offset)));
    }
    [[nodiscard]] LineRange range_at_height(double y) const override {
        return range_of(pieces_.first_past(&LineCounts::advance, y - top_));
    }
    [[nodiscard]] bool is_current(const Registry& fonts) const override {
        bool is_current = fonts.identity() == fonts_identity_;
        for (std::size_t index = 0; is_current && fonts.revision() != fonts_revision_ && index < fonts_.size(); ++index)
            is_current = fonts.unchanged_since(fonts_[index], fonts_revision_);
        return is_current;
    }

private:
    using SheetId = std::uint32_t;
    static constexpr SheetId no_sheet = ~SheetId{0};
    /// Cutting a piece costs its lines, and drawing costs a search for each piece.
    static constexpr std::size_t lines_in_piece = 64;
    static constexpr std::size_t tolerated_units = std::size_t{64} << 10;
    static constexpr std::size_t reused_bytes = std::size_t{256} << 10;

    struct Piece {
        SheetId sheet = no_sheet;
        std::uint32_t first = 0; // lines of the sheet
        std::uint32_t end = 0;
        SheetId draft = no_sheet;
        bool continues_span = false; // its first span is the rest of the last one before it
        bool is_replaced = false;    // by the draft of an earlier piece
    };
    using Found = SumTree<Piece, LineSums, LineCounts>::Found;

    /// A piece's text as it is now.
    struct Content {
        RichText rich; // all of the sheet's units, but only the piece's spans
        std::size_t begin;
        std::size_t end;
    };

    static std::uint32_t as_count(std::size_t count) {
        return static_cast<std::uint32_t>(lesser<std::size_t>(count, ~std::uint32_t{0}));
    }

    [[nodiscard]] Sheet& sheet(SheetId id) const { return *sheets_[id]; }
    [[nodiscard]] TextTraits traits() const { return TextTraits::of(values_of(style_)) + pieces_.total().traits; }

    void sum_up() {
        const LineSums& all = pieces_.total();
        const double baseline = sheet(pieces_[0].sheet).lines()[pieces_[0].first].box.above;
        top_ = anchor_shift(values_of(style_).anchor, baseline, all.bottom);
        const auto narrow = [](double value) { return static_cast<float>(value); };
        TextMetrics& metrics = overview_.metrics;
        metrics.width = narrow(all.widest);
        metrics.height = narrow(all.bottom);
        metrics.lines = all.lines;
        metrics.box = {narrow(all.across.left), narrow(top_), narrow(all.across.right), narrow(top_ + all.bottom)};
        metrics.baseline = narrow(top_ + baseline);
        metrics.word_broken = all.word_broken;
        overview_.clusters = all.clusters;
        overview_.field_kernels = traits().field_kernels;
    }

    [[nodiscard]] Content content_of(const Piece& piece) const {
        if (piece.draft != no_sheet) return {sheet(piece.draft).text.rich(), 0, sheet(piece.draft).text.size()};
        const Sheet& own = sheet(piece.sheet);
        return {{own.text.rich().text, own.spans_of(piece.first, piece.end)},
                own.offset_of(piece.first),
                own.offset_of(piece.end)};
    }

    void append_to(KeptText& text, const Piece& piece, bool joins_span) const {
        if (piece.is_replaced) return;
        const Content content = content_of(piece);
        text.append(content.rich, content.begin, content.end, joins_span && piece.continues_span);
    }

    [[nodiscard]] LineSums sums_of(const Piece& piece) const {
        LineSums sums = sheet(piece.sheet).sums_of(piece.first, piece.end, piece.continues_span);
        if (piece.is_replaced) return sums;
        const Content content = content_of(piece);
        sums.text_units = as_count(content.end - content.begin);
        sums.text_spans = as_count(content.rich.spans.size() - (piece.continues_span ? 1 : 0));
        sums.texts = 1;
        sums.drafts = piece.draft != no_sheet ? 1 : 0;
        return sums;
    }

    [[nodiscard]] Found find_text(std::size_t offset) const {
        return offset < size() ? pieces_.first_past(&LineCounts::text_units, as_count(offset))
                               : pieces_.first_past(&LineCounts::texts, pieces_.total().texts - 1);
    }

    [[nodiscard]] LineRange range_of(const Found& found) const {
        const Piece& piece = found.value;
        const LineCounts& before = found.before;
        const Sheet& own = sheet(piece.sheet);
        const Line& line = own.lines()[piece.first];
        const auto earlier_spans =
            static_cast<std::size_t>(own.spans_of(piece.first, piece.end).data() - own.text.rich().spans.data());
        Shift shift;
        shift.lines = std::size_t{before.lines} - piece.first;
        shift.offsets = std::size_t{before.units} - line.text_begin;
        shift.clusters = std::size_t{before.clusters} - line.first_cluster;
        shift.spans = before.spans - (earlier_spans + own.extra_spans + (piece.continues_span ? 1 : 0));
        shift.y = top_ + before.advance - line.top;
        return {&own.laid, piece.first, piece.end, shift};
    }

    /// Whether an edit at an offset needs the code unit before it: a CR may join an LF, and a span may be split.
    [[nodiscard]] bool leans_on_earlier(std::size_t offset) const {
        if (offset == 0) return false;
        const Found found = find_text(offset - 1);
        const Content content = content_of(found.value);
        const std::size_t inside = offset - found.before.text_units + content.begin;
        if (std::size_t before = inside - 1; content.rich.text.next(before) == '\r') return true;
        if (inside == content.end)
            return found.index != find_text(offset).index && find_text(offset).value.continues_span;
        const View<const Span> spans = content.rich.spans;
        const std::size_t passed = count_leading(spans, [&](const Span& span) { return span.end <= inside; });
        return passed < spans.size() && spans[passed].begin < inside;
    }

    /// Makes a piece begin before, or else after, the paragraph that has an offset, and returns its index. A draft is
    /// not cut.
    std::size_t cut(std::size_t offset, bool after) {
        const Found found = find_text(offset);
        Piece earlier = found.value;
        if (earlier.draft != no_sheet) return found.index + (after ? 1 : 0);
        const Sheet& own = sheet(earlier.sheet);
        const std::size_t inside = offset - found.before.text_units + own.offset_of(earlier.first);
        std::size_t line = LineRange{&own.laid, earlier.first, earlier.end, {}}.last_line([&](const Line& each) {
            return each.text_begin <= inside;
        }) + (after ? 1 : 0);
        while (!own.is_fresh_start(line)) after ? ++line : --line;
        if (line == earlier.first) return found.index;
        if (line != earlier.end) {
            const std::size_t end = std::exchange(earlier.end, as_count(line));
            pieces_.set(found.index, earlier, sums_of(earlier));
            insert(found.index + 1, {earlier.sheet, earlier.end, as_count(end), no_sheet, own.has_span_across(line)});
        }
        return found.index + 1;
    }

    /// An empty span at the start stands for those of other paragraphs that have a say in this one's layout.
    Result<void> lay_out(Typesetter& typesetter, Registry& fonts, Sheet& draft) {
        RichText rich = draft.text.rich();
        draft.extra_spans = traits_.lays_out_as(TextTraits::of(values_of(style_))) ? 0 : 1;
        if (draft.extra_spans != 0) {
            const float spacing = traits_.steps_back ? -limits::text_size : 0;
            spans_.assign(1, {0, 0, Style(style_).shaper(traits_.shaper).letter_spacing(spacing)});
            spans_.append(rich.spans);
            rich.spans = spans_;
        }
        GLYPHCACHE_TRY(typesetter.lay_out(fonts, rich, values_of(style_), draft.laid.layout));
        draft.laid.pens.build(draft.laid.layout);
        return {};
    }

    /// Puts the first so many lines of a sheet that has just been laid out in the place of one piece.
    void show_sheet(std::size_t index, SheetId id, std::size_t lines, bool continues_span) {
        Sheet& own = sheet(id);
        const Layout& layout = own.laid.layout;
        const TextTraits base = TextTraits::of(values_of(style_));
        own.spans_have_traits = false;
        for (const ResolvedStyle& style : layout.styles) {
            own.spans_have_traits |=
                !base.is_as(base + TextTraits::of(style.values)) || style.values.flow.ruby != Ruby::none;
            note_font(style.values.font);
        }
        overview_.reach = greater(overview_.reach, layout.reach());
        overview_.tallest = greater(overview_.tallest, layout.tallest);
        units_in_sheets_ += own.text.size();
        for (std::size_t first = 0, end = 0; first < lines; first = end) {
            end = lesser(first + lines_in_piece, lines);
            while (!own.is_fresh_start(end)) ++end;
            const Piece piece{id, as_count(first), as_count(end), no_sheet,
                              first == 0 ? continues_span : own.has_span_across(first)};
            if (first == 0)
                pieces_.set(index, piece, sums_of(piece));
            else
                insert(++index, piece);
        }
        ++own.users;
    }

    void note_font(Font font) {
        for (const Font known : fonts_) {
            if (known == font) return;
        }
        fonts_.push_back(font);
    }

    void insert(std::size_t index, const Piece& piece) {
        ++sheet(piece.sheet).users;
        pieces_.insert(index, piece, sums_of(piece));
    }

    void erase(std::size_t index) {
        release(pieces_[index].sheet);
        pieces_.erase(index);
    }

    void release(SheetId id) {
        if (--sheet(id).users != 0) return;
        units_in_sheets_ -= sheet(id).text.size();
        discard(id);
    }

    SheetId new_sheet() {
        if (unused_.empty()) {
            unused_.push_back(as_count(sheets_.size()));
            sheets_.push_back({});
        }
        const SheetId id = unused_.back();
        unused_.pop_back();
        if (!sheets_[id]) sheets_[id] = make_owned<Sheet>(allocator_, allocator_);
        sheet(id).text.clear();
        return id;
    }

    /// The last one keeps its memory, so that typing goes back and forth between two sheets and allocates nothing.
    void discard(SheetId id) {
        if (!unused_.empty()) sheets_[unused_.back()] = {};
        if (sheet(id).memory() > reused_bytes) sheets_[id] = {};
        unused_.push_back(id);
    }

    Allocator allocator_;
    Style style_;
    SumTree<Piece, LineSums, LineCounts> pieces_;
    Vector<Owned<Sheet>> sheets_;
    Vector<SheetId> unused_;
    Vector<Span> spans_; // working memory
    KeptText scratch_;   // a slice, or a piece on its way in
    Vector<Font> fonts_; // all that it has used
    std::uint64_t fonts_identity_;
    std::uint64_t fonts_revision_;
    TextTraits traits_; // with which every sheet was laid out
    std::size_t units_in_sheets_ = 0;
    double top_ = 0;
    Overview overview_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
