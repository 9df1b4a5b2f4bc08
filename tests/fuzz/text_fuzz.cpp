// Reads any bytes as a text with styles, spans, a clip and editing queries, and holds it to what every text must obey.
#include "../support/flow_cases.hpp"
#include "../support/ruler_font.hpp"
#include "../support/text_properties.hpp"

#include <cstdio>
#include <cstdlib>

namespace {

namespace gc = glyphcache;

void require(const std::string& fault) {
    if (fault.empty()) return;
    std::fprintf(stderr, "broken: %s\n", fault.c_str());
    std::abort();
}

/// Takes the bytes in turn, and then zeros.
test::Choose choices_from(gc::Bytes bytes) {
    return [bytes, at = std::size_t{0}](unsigned count) mutable { return at < bytes.size() ? bytes[at++] % count : 0; };
}

/// Below `high`, or now and then a hostile one.
float number_from(const test::Choose& choose, float high) {
    if (choose(16) == 15) return test::hostile_numbers[choose(std::size(test::hostile_numbers))];
    return high * static_cast<float>(choose(256)) / 256;
}

/// These options may overflow a line or move a caret, so less must hold with them.
void check_paragraphs(gc::Cache& cache, test::TextCase& sample, const test::Choose& choose) {
    test::add_flow(sample, choose, gc::ShaperId::none);
    gc::Style& style = sample.style;
    if (choose(4) == 3) style.first_line_indent(number_from(choose, 64)).paragraph_spacing(number_from(choose, 64));
    if (choose(4) == 3) style.hanging_indent(number_from(choose, 64)).baseline_shift(number_from(choose, 64));
    if (choose(4) == 3) style.weight(number_from(choose, 1000)).italic(choose(2) == 1);
    if (choose(4) == 3) style.sharp(number_from(choose, 4));
    gc::TextLayout layout;
    const gc::Result<gc::TextMetrics> measured = gc::measure(cache.fonts(), sample.rich(), style);
    require(layout.lay_out(cache.fonts(), sample.rich(), style).ok() == measured.ok() ? "" : "both refuse, or neither");
    if (!measured) return;
    require(test::same_metrics(*measured, layout.metrics()) ? "" : "measuring agrees with laying out");
    require(test::tiling_fault(sample, layout));
    require(test::drawing_fault(cache, sample));
}

void check_motion(gc::Cache& cache, test::TextCase& sample, const test::Choose& choose) {
    if (choose(2) == 1 && cache.add_page(gc::Page(256, 256).field())) sample.style.field(gc::Field().em(16).range(8));
    gc::DrawOptions options;
    options.transform(gc::Transform::rotation(number_from(choose, 7)) * gc::Transform::scaling(number_from(choose, 3)));
    if (choose(2) == 1) options.clip(sample.clip).opacity(number_from(choose, 2));
    if (choose(2) == 1) options.gradient(gc::CornerColours::vertical(gc::Colour(), gc::Colour::rgb(0)));
    const auto hook = [&](gc::Letter& letter) {
        letter.shift.x = number_from(choose, 50);
        letter.angle = number_from(choose, 7);
        letter.scale.x = 1 + number_from(choose, 2);
    };
    if (choose(2) == 1) options.each_letter(hook);
    gc::FieldBatch batch;
    const gc::Result<gc::DrawReport> report =
        gc::draw(cache, batch, sample.rich(), sample.origin, sample.style, options);
    require(batch.quad_count() == (report ? report->quads : 0) ? "" : "the report counts the quads");
    for (const gc::FieldVertex& vertex : batch.vertices())
        require(std::isfinite(vertex.position.x + vertex.position.y) ? "" : "every corner is somewhere");
}

} // namespace

/// The first byte picks the encoding, the scale, the pages and the kind of options, and the second the text's length.
/// The text follows, and then the choices of its styles. The choices of the further options are read from the end.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size < 2) return 0;
    const unsigned setup = data[0];
    const gc::Bytes rest(data + 2, size - 2);
    const gc::Bytes raw = rest.slice(0, std::min<std::size_t>(data[1] % 64, rest.size()));

    std::u16string utf16(raw.size() / 2, 0);
    std::u32string utf32(raw.size() / 4, 0);
    std::copy_n(raw.data(), 2 * utf16.size(), reinterpret_cast<std::uint8_t*>(utf16.data()));
    std::copy_n(raw.data(), 4 * utf32.size(), reinterpret_cast<std::uint8_t*>(utf32.data()));
    const std::string pieces = test::mixed_text(choices_from(raw), raw.size() / 2);
    const gc::TextView texts[] = {{reinterpret_cast<const char*>(raw.data()), raw.size()}, utf16, utf32, pieces};

    gc::Cache cache;
    const float scales[] = {1, 1.25F, 0.5F, 2};
    const gc::Font fonts[] = {test::add_ruler(cache.fonts()), test::add_ruler(cache.fonts(), 0x20, 0x7E),
                              *gc::load_builtin(cache.fonts())};
    const bool ready =
        cache.fonts().add_fallback(fonts[2], fonts[0]) && cache.set_scale(scales[setup / 4 % 4]) &&
        cache.add_page(gc::Page(96, 96).max_pages(8).format(static_cast<gc::PixelFormat>(setup / 16 % 4)));
    require(ready ? "" : "the cache can be set up");

    test::TextCase sample(choices_from(rest.slice(raw.size(), rest.size() - raw.size())), fonts, texts[setup % 4],
                          true);
    const std::vector<std::uint8_t> backwards(std::make_reverse_iterator(rest.end()),
                                              std::make_reverse_iterator(rest.begin()));
    if (setup / 64 == 3) {
        check_paragraphs(cache, sample, choices_from(backwards));
    } else if (setup / 64 == 2) {
        check_motion(cache, sample, choices_from(backwards));
    } else {
        require(test::layout_fault(cache.fonts(), sample));
        require(test::drawing_fault(cache, sample));
    }
    return 0;
}
