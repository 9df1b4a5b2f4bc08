// Offers the scene to playground.js, on the WebGL context of the canvas named "stage".
#include "scene.hpp"

#include <GLES2/gl2.h>
#include <emscripten/bind.h>

namespace {

using emscripten::val;

Scene scene(emscripten_webgl_get_proc_address);

/// Returns the version of WebGL, or 0 if the browser has neither.
int open_context() {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.alpha = attributes.depth = attributes.antialias = EM_FALSE;
    for (attributes.majorVersion = 2; attributes.majorVersion > 0; --attributes.majorVersion) {
        const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context("#stage", &attributes);
        if (context > 0 && emscripten_webgl_make_context_current(context) == EMSCRIPTEN_RESULT_SUCCESS) break;
    }
    return attributes.majorVersion;
}

val add_font(std::string file) {
    const gc::Result<std::string> names = scene.add_font(std::move(file));
    val outcome = val::object();
    outcome.set(names ? "names" : "error", names ? *names : std::string(names.error().message()));
    return outcome;
}

Settings settings_of(const val& form) {
    const auto number = [&](const char* name) { return form[name].as<float>(); };
    const auto colour = [&](const char* name) { return gc::Colour::rgb(form[name].as<std::uint32_t>()); };
    Settings settings;
    settings.text = form["text"].as<std::string>();
    settings.size = number("size");
    settings.colour = colour("colour");
    settings.blur = number("blur");
    settings.outline = number("outline");
    settings.outline_colour = colour("outlineColour");
    settings.shadow = number("shadow");
    settings.glow = number("glow");
    settings.glow_colour = colour("glowColour");
    settings.zoom = number("zoom");
    settings.degrees = number("rotation");
    settings.fields = form["fields"].as<bool>();
    settings.atlas_side = form["atlasSide"].as<int>();
    settings.width = number("width");
    settings.height = number("height");
    settings.pixel_ratio = number("pixelRatio");
    return settings;
}

/// Returns what went wrong, or nothing.
std::string draw(const val& form) {
    const Settings settings = settings_of(form);
    const auto pixels = [&](float length) { return static_cast<int>(std::lround(length * settings.pixel_ratio)); };
    glViewport(0, 0, pixels(settings.width), pixels(settings.height));
    glClearColor(0x1C / 255.0F, 0x24 / 255.0F, 0x36 / 255.0F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    const gc::Result<void> drawn = gc::require_complete(scene.draw(settings));
    return drawn ? "" : drawn.error().message();
}

val doubts(const std::string& text) {
    val list = val::array();
    (void)scene.markup().list_doubts(text, {}, [&](const gc::MarkupDoubt& doubt) {
        list.call<void>("push", text.substr(doubt.begin, doubt.end - doubt.begin) + ": " + doubt.message());
    });
    return list;
}

val statistics() {
    const gc::Statistics counts = scene.cache().statistics();
    val named = val::object();
    const auto set = [&](const char* name, auto count) { named.set(name, static_cast<double>(count)); };
    set("glyphs", counts.glyphs);
    set("occupancy", counts.occupancy);
    set("hits", counts.hits);
    set("rasterised", counts.rasterised);
    set("evicted", counts.evicted);
    set("dropped", counts.dropped);
    set("uploaded", counts.uploaded_bytes);
    return named;
}

/// The view lasts until the next call of any of these functions.
val atlas() {
    const std::vector<gc::Colour>& picture = scene.picture_of_atlas();
    return val(
        emscripten::typed_memory_view(4 * picture.size(), reinterpret_cast<const std::uint8_t*>(picture.data())));
}

void context_was_lost() { scene.context_was_lost(); }

} // namespace

EMSCRIPTEN_BINDINGS(playground) {
    emscripten::function("openContext", open_context);
    emscripten::function("contextWasLost", context_was_lost);
    emscripten::function("addFont", add_font);
    emscripten::function("draw", draw);
    emscripten::function("doubts", doubts);
    emscripten::function("statistics", statistics);
    emscripten::function("atlas", atlas);
}
