// Shaped labels that are drawn again, against HarfBuzz only shaping them.
#include "job.hpp"

#include <glyphcache/ext/harfbuzz.hpp>

#include <memory>

namespace bench {
namespace {

/// 400 different labels, of which each frame shows 100.
Timing shaped_labels(const std::string& path) {
    const Job job(Writer(english).frames(4, 100, 14));
    Stage stage(path);
    gc::Batch batch;
    const gc::Style style = style_of(stage).shaper(must(gc::add_harfbuzz(stage.cache.fonts())));

    const std::shared_ptr<hb_blob_t> blob(hb_blob_create_from_file(path.c_str()), hb_blob_destroy);
    const std::shared_ptr<hb_face_t> face(hb_face_create(blob.get(), 0), hb_face_destroy);
    const std::shared_ptr<hb_font_t> font(hb_font_create(face.get()), hb_font_destroy);
    const std::shared_ptr<hb_buffer_t> buffer(hb_buffer_create(), hb_buffer_destroy);
    const auto shape = [&] {
        for (const auto& frame : job.frames) {
            for (const Item& item : frame) {
                hb_buffer_clear_contents(buffer.get());
                hb_buffer_add_utf8(buffer.get(), item.text.data(), static_cast<int>(item.text.size()), 0, -1);
                hb_buffer_guess_segment_properties(buffer.get());
                hb_shape(font.get(), buffer.get(), nullptr, 0);
                consume(hb_buffer_get_glyph_positions(buffer.get(), nullptr));
            }
        }
    };
    return Timing({drawing(stage, job, batch, style), timed(job.units, shape)});
}

std::vector<Row> rows() {
    std::vector<Row> all;
    add_in_two_fonts(all, "shaped_labels", "character", "hb_shape", 3, shaped_labels);
    return all;
}

const bool added = add_section(2, {"shaped", rows()});

} // namespace
} // namespace bench
