// Frames of texts with their places, which either side of a row can draw.
#pragma once

#include "harness.hpp"
#include "prose.hpp"

#include <optional>

namespace bench {

constexpr float em = 16;

struct Item {
    std::string text;
    gc::Point origin;
    gc::Box clip; ///< if the job is clipped
};

struct Job {
    /// A frame's texts stand in eight columns. `clip` is measured from each text's origin.
    Job(const Frames& texts, std::optional<gc::Box> clip = {}, float wrap_width = 0)
        : units(characters_in(texts)), clipped(clip), wrap(wrap_width) {
        for (const auto& frame : texts) {
            std::vector<Item>& items = frames.emplace_back();
            for (std::size_t i = 0; i < frame.size(); ++i) {
                const gc::Point origin{10 + 200 * static_cast<float>(i % 8), 10 + 20 * static_cast<float>(i >> 3)};
                items.push_back({frame[i], origin, gc::moved(clip.value_or(gc::Box()), origin)});
            }
        }
    }

    std::vector<std::vector<Item>> frames;
    std::size_t units;
    bool clipped;
    float wrap;
};

/// Calls `draw(item, index)` for each item of the job, between `output.clear()` and the frame's end.
template <class Output, class DrawFn> Sample each_item(Stage& stage, const Job& job, Output& output, DrawFn draw) {
    return timed(job.units, [&stage, &job, &output, draw] {
        std::size_t index = 0;
        for (const auto& frame : job.frames) {
            output.clear();
            for (const Item& item : frame) whole(draw(item, index++));
            consume(&output);
            stage.end_frame();
        }
    });
}

/// The job through gc::draw.
template <class Sink> Sample drawing(Stage& stage, const Job& job, Sink& sink, gc::Style style) {
    style.wrap(job.wrap);
    if (job.clipped) {
        return each_item(stage, job, sink, [&stage, &sink, style](const Item& item, std::size_t) {
            return gc::draw(stage.cache, sink, item.text, item.origin, style, gc::DrawOptions().clip(item.clip));
        });
    }
    return each_item(stage, job, sink, [&stage, &sink, style](const Item& item, std::size_t) {
        return gc::draw(stage.cache, sink, item.text, item.origin, style);
    });
}

/// What `make(item)` gives for each item, in the order of each_item's indices.
template <class MakeFn> auto for_items(const Job& job, MakeFn make) {
    std::vector<decltype(make(job.frames[0][0]))> made;
    for (const auto& frame : job.frames) {
        for (const Item& item : frame) made.push_back(make(item));
    }
    return made;
}

/// For texts within the Basic Multilingual Plane.
inline std::u16string utf16(const Item& item) {
    const std::u32string codepoints = utf32(item.text);
    return {codepoints.begin(), codepoints.end()};
}

/// Sets some options of a style.
using Restyle = void (*)(gc::Style&);

inline gc::Style style_of(const Stage& stage, Restyle restyle = nullptr) {
    gc::Style style(stage.font, em);
    if (restyle) restyle(style);
    return style;
}

} // namespace bench
