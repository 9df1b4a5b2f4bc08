// Remembers shaped paragraphs, so that text which is drawn in every frame is shaped once.
#pragma once

#include "../line_setter.hpp"
#include "record_ring.hpp"
#include "run_shaper.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A paragraph is found by all that its lines depend on, the fonts' revision too, so nothing is ever invalidated.
class ShapedMemory {
public:
    explicit ShapedMemory(const Allocator& allocator) : ring_(allocator, limits::shaped_text_bytes), key_(allocator) {}

    /// Chooses the composition's paragraph, which has no items yet, for the next two calls. False if it
    /// cannot be remembered.
    bool choose(Composition& work, Shaper& shaper, const LineSetter& setter) {
        const Paragraph& paragraph = work.paragraph;
        if (paragraph.end - paragraph.begin > limits::shaped_text_units || !shaper.is_repeatable()) return false;
        const Layout& layout = work.layout;
        const StyleValues& whole = work.base().values;
        const std::size_t bytes = (paragraph.end - paragraph.begin) * work.text.unit_bytes();
        const std::size_t lines_left = setter.lines_left();
        const bool may_end_in_ellipsis = whole.ellipsis && lines_left != 0;
        key_.clear();
        key_.push_back(work.fonts.revision());
        key_.push_back(reinterpret_cast<std::uintptr_t>(&shaper));
        key_.push_back(pair_of(whole.wrap, whole.tab_width));
        key_.push_back(Word{lines_left} << 32 | bytes << 8 | work.text.unit_bytes() << 3 |
                       Word{setter.steps_back()} << 2 | Word{may_end_in_ellipsis} << 1 |
                       Word{may_end_in_ellipsis && paragraph.next < work.text.size()});
        add_to_key(work.base());
        const std::size_t text_at = key_.size();
        key_.resize(text_at + words_for(bytes));
        if (bytes != 0) {
            std::memcpy(&key_[text_at],
                        static_cast<const char*>(work.text.data()) + paragraph.begin * work.text.unit_bytes(), bytes);
        }

        work.enter(paragraph.begin);
        if (layout.runs.size() > 1 && !add_runs_to_key(work)) return false;
        hash_ = RecordRing::hash_of(key_);
        first_item_ = layout.items.size();
        first_nudge_ = layout.nudges.size();
        return true;
    }

    /// Adds the chosen paragraph's items to the layout, and appends its lines and stand-ins. False if it is not known.
    bool recall(Composition& work, Vector<Line>& lines, Vector<Item>& stand_ins) const {
        const Word* at = ring_.find(key_, hash_);
        if (!at) return false;
        Header header{};
        read(at, &header, 1);
        Layout& layout = work.layout;
        const auto offset_shift = static_cast<std::uint32_t>(work.paragraph.begin - header.text_begin);
        const auto item_shift = static_cast<std::uint32_t>(first_item_ - header.first_item);
        for (Line& line : read(at, lines, header.lines)) {
            line.first_item += item_shift;
            line.end_item += item_shift;
            line.text_begin += offset_shift;
            line.text_end += offset_shift;
        }
        for (Item& item : read(at, stand_ins, header.stand_ins)) item.place += offset_shift;
        for (Nudge& nudge : read(at, layout.nudges, header.nudges)) {
            nudge.item += item_shift;
            layout.longest_nudge =
                greater(layout.longest_nudge, double{magnitude(nudge.shift.x) + magnitude(nudge.shift.y)});
        }
        read(at, layout.levels, header.items);
        const View<Item> items = read(at, layout.items, header.items);
        for (std::size_t index = 0; offset_shift != 0 && index < items.size(); ++index)
            items[index].place += offset_shift;
        if (layout.runs.size() > 1) close_runs(work, lines.back());
        work.has_long_clusters = header.has_long_clusters;
        return true;
    }

    /// For when the chosen paragraph has been set. The lines are as they were before they were given their places.
    void remember(const Composition& work, View<const Line> lines, View<const Item> stand_ins) {
        const Layout& layout = work.layout;
        const auto narrow = [](std::size_t value) { return static_cast<std::uint32_t>(value); };
        const Header header{narrow(work.paragraph.begin),
                            narrow(first_item_),
                            narrow(lines.size()),
                            narrow(stand_ins.size()),
                            narrow(layout.nudges.size() - first_nudge_),
                            narrow(layout.items.size() - first_item_),
                            work.has_long_clusters};
        const auto each_part = [&](auto visit) {
            visit(&header, sizeof header);
            visit(lines.data(), header.lines * sizeof(Line));
            visit(stand_ins.data(), header.stand_ins * sizeof(Item));
            visit(layout.nudges.data() + first_nudge_, header.nudges * sizeof(Nudge));
            visit(layout.levels.data() + first_item_, header.items);
            visit(layout.items.data() + first_item_, header.items * sizeof(Item));
        };
        std::size_t words = 0;
        each_part([&](const void*, std::size_t bytes) { words += words_for(bytes); });
        Word* at = ring_.add(key_, hash_, words);
        if (!at) return;
        each_part([&](const void* data, std::size_t bytes) {
            if (bytes != 0) std::memcpy(at, data, bytes);
            at += words_for(bytes);
        });
    }

private:
    using Word = RecordRing::Word;
    static constexpr std::size_t longest_key = limits::shaped_text_units;

    struct Header {
        std::uint32_t text_begin; // where the paragraph was when it was remembered
        std::uint32_t first_item;
        std::uint32_t lines; // how many follow
        std::uint32_t stand_ins;
        std::uint32_t nudges;
        std::uint32_t items;
        bool has_long_clusters;
    };

    static std::size_t words_for(std::size_t bytes) { return (bytes + sizeof(Word) - 1) / sizeof(Word); }
    static Word pair_of(float a, float b) {
        return Word{bit_cast<std::uint32_t>(a)} << 32 | bit_cast<std::uint32_t>(b);
    }

    void add_to_key(const ResolvedStyle& style) {
        static_assert(sizeof(Spacing) == 32, "a new member of Spacing belongs in the key");
        const StyleValues& values = style.values;
        key_.push_back(reinterpret_cast<std::uintptr_t>(style.characters));
        key_.push_back(pair_of(values.size, values.letter_spacing));
        const bool is_rare = (values.unusual & bits_of(Option::decoration, Option::flow)) != 0;
        key_.push_back(pair_of(values.advance_grid, 0) | Word{values.emphasis.sharp} << 17 | Word{is_rare} << 16 |
                       static_cast<Word>(values.shaper) << 2 | Word{values.kerning} << 1 | Word{values.equal_digits});
        if (!is_rare) return;
        key_.push_back(pair_of(values.flow.first_line_indent, values.flow.hanging_indent));
        key_.push_back(pair_of(values.decoration.baseline_shift, 0) | static_cast<Word>(values.align) << 16 |
                       static_cast<Word>(values.flow.breaks) << 8 | static_cast<Word>(values.flow.ruby));
    }

    /// Colours matter only by where they change. False if a span cannot be remembered, or there are too many.
    bool add_runs_to_key(const Composition& work) {
        const Paragraph& paragraph = work.paragraph;
        for (const StyleRun *run = &work.run(), *previous = run;; previous = run++) {
            const ResolvedStyle& style = work.layout.styles[run->style];
            const Shaper* named = work.fonts.shaper(style.values.shaper);
            if ((named && !named->is_repeatable()) || key_.size() > longest_key) return false;
            const Word end = lesser<std::size_t>(run->text_end, paragraph.end) - paragraph.begin;
            key_.push_back(end << 2 | Word{look_alike(*previous, *run)} << 1 | Word{run->style != 0});
            if (run->style != 0) add_to_key(style);
            if (run->text_end >= paragraph.end) return true;
        }
    }

    template <class T> static void read(const Word*& at, T* values, std::size_t count) {
        if (count != 0) std::memcpy(static_cast<void*>(values), at, count * sizeof(T));
        at += words_for(count * sizeof(T));
    }
    /// Appends so many, and returns those.
    template <class T> static View<T> read(const Word*& at, Vector<T>& values, std::size_t count) {
        values.resize_unwritten(values.size() + count);
        read(at, values.end() - count, count);
        return {values.end() - count, count};
    }

    /// Tells the layout's runs where their items end, as adding the items one by one would have.
    void close_runs(Composition& work, const Line& last_line) const {
        const Vector<Item>& items = work.layout.items;
        std::size_t index = first_item_;
        for (; index < items.size() && !items[index].is(Item::ellipsis); ++index) {
            if (!items[index].is(Item::continues_cluster)) work.enter(items[index].offset(), index);
        }
        if (index < items.size()) end_runs_at_ellipsis(work.layout, last_line, index);
    }

    RecordRing ring_;
    Vector<Word> key_; // these four are of the chosen paragraph
    Word hash_ = 0;
    std::size_t first_item_ = 0;
    std::size_t first_nudge_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
