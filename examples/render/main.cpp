// glyphcache-render draws a text into a PNG file, or reports its layout. See docs/render.md.
#include "fields.hpp"
#include "report.hpp"

namespace {

void add_page(gc::Cache& cache, gc::Size size, const Settings& settings) {
    or_throw(cache.add_page(gc::Page(size.width, size.height).format(settings.page_format)));
}

gc::DrawReport write_pictures(const Arguments& flags, const Settings& settings, gc::Cache& cache,
                              const gc::TextLayout& layout, gc::Box frame, gc::Size page_size) {
    const auto out = flags.last("out");
    const auto atlas_out = flags.last("atlas-out");
    if (!out && !atlas_out) return {};
    if (out && atlas_out && out->text == atlas_out->text)
        throw std::runtime_error("--out and --atlas-out name the same file");

    Picture picture(out ? picture_size(frame) : gc::Size(), settings.background);
    if (cache.page_count() == 0) add_page(cache, page_size, settings);
    if (settings.threads > 1) paint_on_threads(cache, layout, settings);
    gc::SoftwareBackend backend;
    const bool has_fields = settings.field != gc::FieldKind::none;
    const gc::DrawReport drawn = has_fields || settings.transform
                                     ? (has_fields ? draw_filtered<gc::FieldBatch>
                                                   : draw_filtered<gc::Batch>)(cache, backend, layout, frame,
                                                                               picture.view(), settings.draw_options())
                                     : draw_in_passes(cache, backend, layout, frame, picture.view());
    if (out) save_png(out->text, picture.view());
    if (atlas_out) save_page(atlas_out->text, backend.texture(0), page_size, cache.page(0).pixels.format);
    return drawn;
}

/// One bad glyph leaves the rest of its font usable, but a picture that cannot be loaded is an error.
void report_damage(const gc::Result<void>& damage) {
    if (damage) return;
    if (damage.error().code() == gc::Errc::image_failed) or_throw(damage);
    complain(std::string("warning: a damaged glyph shows as the missing one: ") + damage.error().message());
}

void render(const Arguments& flags) {
    Settings settings(flags);
    gc::Cache cache;
    gc::Fonts& fonts = cache.fonts();
    or_throw(cache.set_scale(settings.scale));
    const FontChain chain(flags, fonts);
    settings.style.font(chain.first()).shaper(add_shaper(flags, fonts));

    gc::TextLayout layout;
    Content content(flags, chain, settings);
    const auto lay_out = [&] {
        content.lay_out(fonts, layout);
        return or_throw(gc::ink_bounds(fonts, layout, settings.scale));
    };
    gc::Box ink = lay_out();
    settings.size = content.largest_size();
    gc::Size page_size = settings.page_size.value_or(page_for_any_glyph(fonts, chain.all(), ink, settings));
    if (settings.field != gc::FieldKind::none) {
        page_size = field_page_size(settings);
        add_field_pages(cache, settings);
        ink = lay_out();
    } else if (gc::is_mask(settings.page_format)) {
        // Once the cache knows that its page is A8, emoji come from a plain font if there is one.
        add_page(cache, page_size, settings);
        ink = lay_out();
    }
    const gc::Box frame = frame_around(ink, layout.metrics().box, settings);

    const gc::DrawReport drawn = write_pictures(flags, settings, cache, layout, frame, page_size);
    if (flags.has("json")) print_report(cache, chain, content, layout, frame, drawn.dropped);
    if (!flags.any_of({"out", "atlas-out", "json"}))
        complain("nothing is written without --out, --atlas-out or --json");
    if (content.fitted() && content.fitted()->overflows())
        complain("warning: the text overflows the --fit box even at the smallest size");
    report_damage(fonts.last_damage());
    if (const gc::Result<void> whole = drawn.status(); !whole) {
        throw std::runtime_error(std::string("dropped from an atlas of ") + std::to_string(page_size.width) + "x" +
                                 std::to_string(page_size.height) + ": " + whole.error().message());
    }
}

} // namespace

int main(int argc, char** argv) {
    use_utf8(argc, argv);
    try {
        const Arguments flags(argc, argv);
        if (flags.has("help"))
            std::fputs(Arguments::help().c_str(), stdout);
        else
            render(flags);
        return 0;
    } catch (const std::bad_alloc&) {
        complain("out of memory");
    } catch (const std::exception& error) {
        complain(error.what());
    }
    return 1;
}
