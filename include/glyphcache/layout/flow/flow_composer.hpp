// The one Composer, which joins the parts in this folder.
#pragma once

#include "../line_setter.hpp"
#include "ruby_line.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// It serves one text, whose layout has been begun.
class FlowComposer final : public Composer {
public:
    FlowComposer(Composition& work, ComposerMemory& memory, BreakHook* hook)
        : work_(work), layout_(work.layout), memory_(memory), joints_(work, memory, hook) {
        work.has_ruby = raise_readings(work);
        work.asks_joints = work.has_ruby || hook;
        for (const ResolvedStyle& style : layout_.styles)
            work.asks_joints |= style.values.flow.breaks != Breaks::normal;
    }

    double begin_paragraph(const LineSetter& setter) override {
        setter_ = &setter;
        joints_.begin_paragraph();
        const Flow& flow = work_.base().values.flow;
        const bool goes_on = follows_line_separator(work_.text, work_.paragraph.begin);
        work_.indent = goes_on ? flow.hanging_indent : flow.first_line_indent;
        work_.start_pen();
        return goes_on || work_.paragraph.begin == 0 ? 0 : double{flow.paragraph_spacing};
    }

    void start_pen() override { ruby_pen_.start(); }
    void enter_run(std::size_t run) override { ruby_pen_.enter(work_, run); }

    /// A line that can end in an ellipsis never overflows. The ellipsis then chooses its own place.
    Joint joint_at(std::size_t offset) override {
        const bool has_ellipsis = work_.base().values.ellipsis && setter_->lines_left() == 1;
        return greater(joints_.at(offset), has_ellipsis ? Joint::cuttable : Joint::held);
    }

    /// The last opening that fits is best, then the last cut, and then the first opening.
    LineEnd end_line(const Overflow& overflow) override {
        LineEnd cut{overflow.after, false, true};
        LineEnd too_late{overflow.after, false};
        for (std::size_t index = overflow.cluster; index > overflow.after; --index) {
            if (!layout_.items[index].is_boundary()) continue;
            const Joint joint = joint_at(layout_.items[index].offset());
            if (joint == Joint::open) {
                const bool hyphen = layout_.items[index - 1].is(Item::soft_hyphen);
                if (!hyphen || LineFitter::hyphen_fits(work_, index - 1, overflow.origin)) return {index, hyphen};
                too_late = {index, true};
            }
            if (joint != Joint::held && cut.item == overflow.after && !overflows_) cut.item = index;
        }
        overflows_ = true;
        return cut.item != overflow.after ? cut : too_late;
    }

    [[nodiscard]] bool is_inside_ruby(std::size_t item) const override {
        return work_.has_ruby && are_paired(layout_, layout_.run_at(item - 1), layout_.run_at(item));
    }

    [[nodiscard]] double right_of(std::size_t first, std::size_t item) const override {
        double right = layout_.right_of(item);
        while (item > first && layout_.is_in_reading(item) && is_inside_ruby(item))
            right = greater(right, layout_.right_of(--item));
        return right;
    }

    void finish_line(LineSetter& setter, Line& line, OrderLine order) override {
        overflows_ = false;
        Gaps gaps(work_, memory_);
        RubyLine ruby(layout_, memory_, gaps);
        if (work_.has_ruby) ruby.set_aside(line, order);

        const double indent = double{line.indent = work_.indent};
        const double reach = setter.measure(line) - indent;
        line.origin -= indent;
        line.width = greater(line.width - indent, 0.0);
        const double hanging = reach - line.width;
        const StyleValues& style = work_.base().values;
        if (style.align == Align::justify && line.wrapped)
            gaps.justify(line, double{style.wrap} - line.outer_width(), joints_);
        order(line, hanging);
        if (work_.has_ruby) ruby.put_back();
    }

private:
    Composition& work_;
    Layout& layout_;
    ComposerMemory& memory_;
    Joints joints_;
    RubyPen ruby_pen_;
    const LineSetter* setter_ = nullptr;
    bool overflows_ = false; // the line has passed the wrap width with no place to end
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
