// What one more option, colour, size, page, occluder, fallback or text costs. Here the peer is our own easier case.
#include "job.hpp"

namespace bench {
namespace {

/// A cache and a batch, in which one side of a row draws.
struct Side : Stage {
    explicit Side(const std::string& path = test::noto("Sans"),
                  const gc::Page& page = gc::Page(2048, 2048).format(gc::PixelFormat::a8))
        : Stage(path, page) {}

    Sample plain(const Job& job) { return drawing(*this, job, batch, style_of(*this)); }

    /// The items take the styles in turn.
    Sample in_styles(const Job& job, const std::vector<gc::Style>& styles, const gc::DrawOptions& options = {}) {
        return each_item(*this, job, batch, [this, styles, options](const Item& item, std::size_t index) {
            return gc::draw(cache, batch, item.text, item.origin, styles[index % styles.size()], options);
        });
    }

    gc::Batch batch;
};

Frames labels() { return Writer(english).labels(); }

/// Against the same labels with nothing added, which set the number of characters.
template <class SampleFn> Timing against_plain_labels(Job job, SampleFn sample) {
    const Job plain(labels());
    job.units = plain.units;
    Side side;
    return Timing({sample(side, job), side.plain(plain)});
}

Timing of_job(const Job& job, Restyle restyle = nullptr) {
    return against_plain_labels(
        job, [restyle](Side& side, const Job& own) { return drawing(side, own, side.batch, style_of(side, restyle)); });
}

Timing in_any_batch() {
    return against_plain_labels(labels(), [](Side& side, const Job& job) {
        return drawing<gc::AnyBatch>(side, job, side.batch, style_of(side));
    });
}

Timing revealed() {
    return against_plain_labels(labels(), [](Side& side, const Job& job) {
        return side.in_styles(job, {style_of(side)}, gc::DrawOptions().reveal(16));
    });
}

Timing in_utf16() {
    return against_plain_labels(labels(), [](Side& side, const Job& job) {
        return each_item(side, job, side.batch,
                         [&side, texts = for_items(job, utf16), style = style_of(side)](const Item& item, auto index) {
                             return gc::draw(side.cache, side.batch, texts[index], item.origin, style);
                         });
    });
}

/// `vary(style, i)` makes the i-th of `count` styles, and of `fewer` for the peer.
template <class VaryFn>
Timing styles(const std::string& path, const Job& job, gc::PixelFormat format, int count, int fewer, VaryFn vary) {
    const auto sample = [&](Side& side, int number) {
        std::vector<gc::Style> all(static_cast<std::size_t>(number), style_of(side));
        for (std::uint32_t i = 0; i < all.size(); ++i) vary(all[i], i);
        return side.in_styles(job, all);
    };
    const auto page = gc::Page(4096, 4096).format(format);
    Side hard(path, page);
    Side easy(path, page);
    return Timing({sample(hard, count), sample(easy, fewer)});
}

Timing baked_colours(int count) {
    return styles(test::noto("Sans"), Writer(english).frames(4, 1000, 14), gc::PixelFormat::rgba8, count, 250,
                  [](gc::Style& style, std::uint32_t i) {
                      style.colour(gc::Colour::rgb(i * 16001)).colour_mode(gc::ColourMode::baked);
                  });
}

Frames cjk_lines(std::size_t frames, std::size_t lines, int length) {
    std::mt19937 random(12);
    Frames all(frames, std::vector<std::string>(lines));
    for (auto& frame : all) {
        for (std::string& line : frame) {
            for (int i = 0; i < length; ++i) line += utf8(ideograph(random));
        }
    }
    return all;
}

Timing cjk_sizes() {
    return styles(test::noto_cjk(), cjk_lines(4, 480, 20), gc::PixelFormat::a8, 16, 12,
                  [](gc::Style& style, std::uint32_t i) { style.size(10 + static_cast<float>(i)); });
}

/// 100 lines whose glyphs lie on six pages, in a call for each line or in one for all.
Timing cjk_on_pages(bool as_one_text) {
    Frames frames = cjk_lines(1, 100, 30);
    if (as_one_text) {
        std::string text;
        for (const std::string& line : frames[0]) text += line + "\n";
        frames = {{text}};
    }
    Job job(frames);
    for (std::size_t line = 0; line < job.frames[0].size(); ++line)
        job.frames[0][line].origin = {0, 24 * static_cast<float>(line)};
    Side hard(test::noto_cjk(), gc::Page(288, 288).format(gc::PixelFormat::a8).max_pages(16));
    Side easy(test::noto_cjk());
    Timing timing({hard.plain(job), easy.plain(job)});
    timing.remark = std::to_string(hard.batch.runs().size()) + " draw calls on " +
                    std::to_string(hard.cache.page_count()) + " pages";
    return timing;
}

/// Boxes of the size of a word or two, scattered over a screen of which the text takes a quarter.
Timing occluders() {
    const Job job(Writer(english).pages());
    std::mt19937 random(13);
    std::vector<gc::Box> boxes(100);
    for (gc::Box& box : boxes)
        box = gc::moved(gc::Box{0, 0, 80, 40},
                        {static_cast<float>(random() % 1400), static_cast<float>(random() % 1400)});
    Side side;
    return Timing({side.in_styles(job, {style_of(side)}, gc::DrawOptions().occluders(boxes)), side.plain(job)});
}

/// Each of 40 fonts gets the same fallbacks, and is then asked for a character that none of them has.
Timing fallbacks() {
    const std::vector<std::uint8_t> bytes = test::read_bytes(test::noto("SansOgham"));
    const auto adding = [&bytes](std::size_t count) {
        return [&bytes, count] {
            gc::Cache cache;
            std::vector<gc::Font> fonts(40 + count);
            for (gc::Font& font : fonts) font = must(cache.fonts().load_borrowed("", bytes));
            return time_of(40 * count, [&] {
                for (std::size_t i = 0; i < 40; ++i) {
                    for (std::size_t j = 0; j < count; ++j) must(cache.fonts().add_fallback(fonts[i], fonts[40 + j]));
                    must(cache.fonts().resolve(fonts[i], U'\u4E00'));
                }
            });
        };
    };
    Timing timing({adding(255), adding(16)});
    timing.remark = std::to_string(std::lround(timing.ours_ns * 40 * 255 / 1e6)) + " ms in all";
    return timing;
}

/// So many different wrapped texts in each frame.
Timing cached_texts(std::size_t count) {
    const Job job(Writer(english).frames(1, count, 40), {}, 200);
    Side side;
    const gc::Style style = style_of(side).wrap(job.wrap);
    const auto cached = [&](const Item& item, std::size_t) {
        return gc::draw_cached(side.cache, side.batch, item.text, item.origin, style);
    };
    return Timing({each_item(side, job, side.batch, cached), side.plain(job)});
}

const std::pair<const char*, Restyle> options[] = {
    {"max_lines", [](gc::Style& style) { style.max_lines(1); }},
    {"unsnapped", [](gc::Style& style) { style.snap(false); }},
    {"unkerned", [](gc::Style& style) { style.kerning(false); }},
    {"underline", [](gc::Style& style) { style.underline(); }},
    {"strike_through", [](gc::Style& style) { style.strike_through(); }},
    {"letter_spacing", [](gc::Style& style) { style.letter_spacing(0.5F); }},
    {"equal_digits", [](gc::Style& style) { style.equal_digits(); }},
    {"advance_grid", [](gc::Style& style) { style.advance_grid(1); }},
    {"phases", [](gc::Style& style) { style.subpixel_phases(4); }},
    {"centred", [](gc::Style& style) { style.align(gc::Align::centre).anchor(gc::Anchor::middle); }},
    {"opacity", [](gc::Style& style) { style.opacity(0.5F); }},
    {"gamma", [](gc::Style& style) { style.gamma(1.4F); }},
    {"blur", [](gc::Style& style) { style.blur(1); }},
};

std::vector<Row> rows() {
    std::vector<Row> all;
    const auto add = [&](const std::string& name, const char* peer, std::function<Timing()> run) {
        all.push_back({name, "character", peer, 2, std::move(run)});
    };
    const char* const plain = "a plain label";
    for (const auto& option : options)
        add(std::string("label_") + option.first, plain, [&option] { return of_job(labels(), option.second); });
    add("label_tab", plain, [] { return of_job(replaced(labels(), ' ', {"\t"}, 2)); });
    add("label_crlf", plain, [] { return of_job(replaced(labels(), ' ', {"\r\n"}, 2)); });
    add("label_selector", plain, [] { return of_job(replaced(labels(), ' ', {"\uFE0F "}, 2)); });
    add("label_accent", plain, [] { return of_job(replaced(labels(), 'e', {"e\u0301"}, 2)); });
    add("label_wrapped", plain, [] { return of_job({labels(), {}, 300}); });
    add("label_clip", plain, [] { return of_job({labels(), gc::Box{-2, -2, 140, 24}}); });
    add("label_any_batch", plain, in_any_batch);
    add("label_reveal", plain, revealed);
    add("label_utf16", plain, in_utf16);
    for (const int count : {260, 1000})
        add("colours_" + std::to_string(count), "250 baked colours", [count] { return baked_colours(count); });
    add("cjk_sizes_16", "12 sizes", cjk_sizes);
    add("pages_by_line", "one page", [] { return cjk_on_pages(false); });
    add("pages_one_text", "one page", [] { return cjk_on_pages(true); });
    add("occluders_100", "no occluder", occluders);
    all.push_back({"fallbacks_255", "fallback", "16 fallbacks", 2, fallbacks});
    for (const std::size_t count : {400U, 800U, 20000U})
        add("draw_cached_" + std::to_string(count), "draw", [count] { return cached_texts(count); });
    return all;
}

const bool added = add_section(5, {"cliffs", rows()});

} // namespace
} // namespace bench
