// Steps 2 and 3 of layout through a shaper: sets a paragraph a line at a time, or recalls it.
#pragma once

#include "../line_setter.hpp"
#include "line_order.hpp"
#include "shaped_fitter.hpp"
#include "shaped_memory.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class ShapedSetter final : public Shaping {
public:
    explicit ShapedSetter(const Registry& fonts)
        : fonts_(fonts), passage_(fonts.allocator()), line_(fonts.allocator(), passage_), order_(fonts.allocator()),
          remembered_(fonts.allocator()), lines_(fonts.allocator()), stand_ins_(fonts.allocator()) {}

    void begin_text(const Composition& work, Shaper& shaper, const Window& window) override {
        shaper_ = &shaper;
        window_ = window;
        passage_.begin_text(shaper, window.bottom < 1e299 || work.base().values.max_lines != 0);
        stand_ins_.clear();
    }

    Result<void> set_paragraph(Composition& work, LineSetter& setter) override {
        find_end(work.text, work.paragraph.begin, work.paragraph);
        passage_.enter_paragraph(work);
        lines_.clear();
        const std::size_t first_stand_in = stand_ins_.size();
        const bool is_memorable = passage_.stands_alone() && remembered_.choose(work, *shaper_, setter);
        if (is_memorable && remembered_.recall(work, lines_, stand_ins_)) {
            for (const Line& line : lines_) setter.add_shaped(line);
            return {};
        }

        // A short paragraph is set whole, however little of it is seen, so that it is shaped only once.
        const Window window = is_memorable ? Window() : window_;
        std::size_t letter = passage_.reach(work, work.paragraph.begin);
        work.paragraph.level = passage_.base_level();
        ShapedFitter fitter(work, passage_, line_);
        for (bool goes_on = true; goes_on && !setter.is_full() && setter.top() <= window.bottom;) {
            line_.begin(work, *shaper_, letter);
            const Result<Line> line = make_line(work, setter, fitter, window.right);
            GLYPHCACHE_TRY(line);
            if (is_memorable) lines_.push_back(*line);
            setter.add_shaped(*line);
            letter = line_.end_letter();
            goes_on = line->wrapped;
        }
        if (is_memorable)
            remembered_.remember(work, lines_,
                                 {stand_ins_.data() + first_stand_in, stand_ins_.size() - first_stand_in});
        return {};
    }

    void finish_text(Layout& layout) override { layout.items.append(stand_ins_); }

    [[nodiscard]] std::size_t memory() const override {
        return passage_.memory() + line_.memory() + order_.memory() + lines_.memory() + stand_ins_.memory();
    }
    void release_memory() override {
        passage_.release_memory();
        line_.release_memory();
        order_.release_memory();
        lines_.release();
        stand_ins_.release();
        for (std::size_t id = 1; id <= limits::shapers; ++id) {
            if (Shaper* shaper = fonts_.shaper(static_cast<ShaperId>(id))) shaper->release_memory();
        }
    }

private:
    /// Nothing past `right` will be seen.
    Result<Line> make_line(Composition& work, LineSetter& setter, ShapedFitter& fitter, double right) {
        const StyleValues& style = work.base().values;
        const bool may_be_truncated = style.ellipsis && setter.lines_left() == 1;
        GLYPHCACHE_TRY(style.wrap > 0 ? fitter.wrap()
                                      : shape_unwrapped(work, fitter, may_be_truncated ? 1e300 : right));
        Line line;
        line.first_item = static_cast<std::uint32_t>(line_.first_item());
        line.text_begin = passage_[line_.first_letter()].offset;
        line.wrapped = style.wrap > 0 && passage_[line_.end_letter()].offset != work.paragraph.end;
        line.breaks_word = fitter.breaks_word();
        line.right_to_left = (work.paragraph.level & 1U) != 0;
        const bool has_ellipsis = may_be_truncated && (line.wrapped || work.paragraph.next < work.text.size());
        if (has_ellipsis) GLYPHCACHE_TRY(fitter.make_room_for_ellipsis());
        line.end_item = static_cast<std::uint32_t>(work.layout.items.size());
        line.text_end = passage_[line_.end_letter()].offset;
        if (has_ellipsis) append_ellipsis(work, line, line.end_item);
        work.layout.levels.resize(line.end_item, work.paragraph.level); // an ellipsis has none yet
        setter.finish_line(line, [&](Line& part, double hanging) { order_.apply(work, *shaper_, part, hanging); });
        GLYPHCACHE_TRY(line_.add_stand_ins(work, stand_ins_));
        return line;
    }

    /// A line that runs left to right can stop past `right`, outside any stretch that runs the other way.
    Result<void> shape_unwrapped(Composition& work, ShapedFitter& fitter, double right) {
        std::size_t end = work.paragraph.end;
        if (right < double{limits::coordinate} && passage_.base_level() == 0) {
            GLYPHCACHE_TRY(fitter.fill(static_cast<float>(greater(right, 1.0))));
            for (std::size_t letter = line_.end_letter();
                 (end = passage_[letter].offset) < work.paragraph.end && passage_.level(letter) != 0;)
                letter = passage_.reach(work, end + 1);
        }
        return line_.end_at(work, passage_.reach(work, end));
    }

    const Registry& fonts_;
    Shaper* shaper_ = nullptr; // these two are of the text
    Window window_;
    Passage passage_;
    ShapedLine line_;
    LineOrder order_;
    ShapedMemory remembered_;
    Vector<Line> lines_;     // of the paragraph, if it is to be remembered
    Vector<Item> stand_ins_; // of the text
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
