// The members of Fonts.
#pragma once

#include "../core/file.hpp"
#include "../font/missing.hpp"
#include "../font/sfnt/sfnt_source.hpp"
#include "../font/varied_layout.hpp"
#include "../layout/shaping/shaped_setter.hpp"
#include "fonts_state.hpp"

namespace glyphcache {
inline namespace v0 {

namespace detail {

inline Result<void> validate_font_bytes(Bytes bytes) {
    if (!bytes.data() && !bytes.empty()) return Error(Errc::invalid_value, "the font's bytes are null");
    if (bytes.size() <= limits::file_bytes) return {};
    return Error(Errc::limit_exceeded, "the font is larger than the limit of %zu bytes", limits::file_bytes);
}

/// `storage` owns the bytes, or is empty.
GLYPHCACHE_COLD inline Result<Font> load_sfnt(Fonts& fonts, std::string_view name, Bytes bytes,
                                              Vector<std::uint8_t> storage, const FontOptions& options) {
    Result<Owned<Source>> source = open_sfnt(bytes, std::move(storage), options, fonts.allocator());
    GLYPHCACHE_TRY(source);
    const FontValues& values = values_of(options);
    if (values.add_instance) return values.add_instance(fonts, name, **source, values);
    return add_unvaried(fonts, name, std::move(*source));
}

} // namespace detail

GLYPHCACHE_COLD GLYPHCACHE_API Fonts::Fonts(const Allocator& allocator)
    : state_(make_owned<detail::FontsState>(allocator, allocator)) {}
GLYPHCACHE_API Fonts::Fonts(Fonts&& other) noexcept : Fonts(other.allocator()) { std::swap(state_, other.state_); }
GLYPHCACHE_API Fonts& Fonts::operator=(Fonts&& other) noexcept {
    Fonts taken(std::move(other));
    std::swap(state_, taken.state_);
    return *this;
}
GLYPHCACHE_COLD GLYPHCACHE_API Fonts::~Fonts() = default;

GLYPHCACHE_COLD GLYPHCACHE_API Result<Font> Fonts::load_file(std::string_view name, TextView path,
                                                             const FontOptions& options) {
    detail::Vector<std::uint8_t> storage(allocator());
    GLYPHCACHE_TRY(detail::read_file(path, storage));
    const Bytes bytes = storage;
    return detail::load_sfnt(*this, name, bytes, std::move(storage), options);
}

GLYPHCACHE_COLD GLYPHCACHE_API Result<Font> Fonts::load_copy(std::string_view name, Bytes bytes,
                                                             const FontOptions& options) {
    GLYPHCACHE_TRY(detail::validate_font_bytes(bytes));
    detail::Vector<std::uint8_t> storage(allocator());
    storage.append(bytes);
    const Bytes copy = storage;
    return detail::load_sfnt(*this, name, copy, std::move(storage), options);
}

GLYPHCACHE_COLD GLYPHCACHE_API Result<Font> Fonts::load_borrowed(std::string_view name, Bytes bytes,
                                                                 const FontOptions& options) {
    GLYPHCACHE_TRY(detail::validate_font_bytes(bytes));
    return detail::load_sfnt(*this, name, bytes, detail::Vector<std::uint8_t>(allocator()), options);
}

GLYPHCACHE_COLD GLYPHCACHE_API Result<Font> Fonts::add(std::string_view name, Owned<Source> source) {
    Result<Font> font = detail::add_unvaried(*this, name, std::move(source));
    const detail::Visit visit(state_->registry());
    if (font) vary_layout(state_->registry().face(*font), allocator());
    return font;
}

GLYPHCACHE_API Result<void> Fonts::unload(Font font) {
    const detail::Visit visit(state_->registry());
    GLYPHCACHE_TRY(validate_call(visit, state_->registry(), font));
    state_->registry().remove(font);
    return {};
}

GLYPHCACHE_API Result<void> Fonts::unload(std::string_view name) {
    const Result<Font> font = find(name);
    GLYPHCACHE_TRY(font);
    return unload(*font);
}

GLYPHCACHE_API Result<Font> Fonts::find(std::string_view name) const {
    const Font font = state_->registry().find(name);
    if (font != Font()) return font;
    return Error(Errc::unknown_font, "no font is named \"%.*s\"",
                 static_cast<int>(detail::lesser<std::size_t>(name.size(), 200)), name.empty() ? "" : name.data());
}

GLYPHCACHE_API bool Fonts::contains(Font font) const { return state_->registry().holds(font); }

GLYPHCACHE_API Result<void> Fonts::add_fallback(Font font, Font fallback) {
    detail::Registry& registry = state_->registry();
    const detail::Visit visit(registry);
    GLYPHCACHE_TRY(validate_call(visit, registry, font));
    GLYPHCACHE_TRY(registry.validate(fallback));
    return registry.add_fallback(font, fallback);
}

GLYPHCACHE_API Result<void> Fonts::clear_fallbacks(Font font) {
    const detail::Visit visit(state_->registry());
    GLYPHCACHE_TRY(validate_call(visit, state_->registry(), font));
    state_->registry().clear_fallbacks(font);
    return {};
}

GLYPHCACHE_API Result<ShaperId> Fonts::add_shaper(Owned<Shaper> shaper) {
    const detail::Visit visit(state_->registry());
    GLYPHCACHE_TRY(visit);
    if (!state_->typesetter().has_shaping())
        state_->typesetter().install(make_owned<detail::ShapedSetter>(allocator(), state_->registry()));
    return state_->registry().add_shaper(std::move(shaper));
}

GLYPHCACHE_API Result<FontInfo> Fonts::info(Font font) const {
    GLYPHCACHE_TRY(state_->registry().validate(font));
    return state_->registry().face(font).info();
}

GLYPHCACHE_API Result<FontMetrics> Fonts::metrics(Font font, float size) const {
    GLYPHCACHE_TRY(state_->registry().validate(font));
    GLYPHCACHE_TRY(detail::validate_size(size));
    return state_->registry().face(font).metrics(size);
}

GLYPHCACHE_API Result<FontGlyph> Fonts::resolve(Font font, char32_t codepoint) {
    detail::Registry& registry = state_->registry();
    const detail::Visit visit(registry);
    GLYPHCACHE_TRY(validate_call(visit, registry, font));
    const detail::Character found = registry.character(font, codepoint);
    return FontGlyph{registry.font_at(registry.characters(font).link_of(found).origin), found.glyph};
}

GLYPHCACHE_API Result<float> Fonts::advance(Font font, char32_t codepoint, float size) {
    detail::Registry& registry = state_->registry();
    const detail::Visit visit(registry);
    GLYPHCACHE_TRY(validate_call(visit, registry, font));
    GLYPHCACHE_TRY(detail::validate_size(size));
    const detail::Character found = registry.character(font, codepoint);
    return found.invisible() ? 0.0F : static_cast<float>(found.advance * detail::pixels_per_em_unit(size));
}

GLYPHCACHE_API Result<float> Fonts::kerning(Font font, char32_t left, char32_t right, float size) {
    detail::Registry& registry = state_->registry();
    const detail::Visit visit(registry);
    GLYPHCACHE_TRY(validate_call(visit, registry, font));
    GLYPHCACHE_TRY(detail::validate_size(size));
    const detail::Character first = registry.character(font, left);
    const detail::Character second = registry.character(font, right);
    detail::Face& face = *registry.characters(font).link_of(first).face;
    if (!face.has_kerning() || first.link != second.link || first.invisible() || second.invisible()) return 0.0F;
    const detail::PairAdjustment& pair =
        face.pair(first.glyph, second.glyph, detail::CharacterTable::script_of_pair(first, second));
    const double units = static_cast<double>(pair.advance) + pair.right_offset[0] - pair.left_offset[0];
    return static_cast<float>(units * detail::pixels_per_em_unit(size));
}

GLYPHCACHE_API Result<std::size_t> Fonts::find_missing(Font font, TextView text,
                                                       detail::Callback<void(char32_t, std::size_t)> found) {
    detail::Registry& registry = state_->registry();
    const detail::Visit visit(registry);
    GLYPHCACHE_TRY(validate_call(visit, registry, font));
    return detail::find_missing(registry.characters(font), text, registry.allocator(), found);
}

GLYPHCACHE_API const Result<void>& Fonts::last_damage() const { return state_->registry().last_damage; }
GLYPHCACHE_API const Allocator& Fonts::allocator() const { return state_->registry().allocator(); }

} // namespace v0
} // namespace glyphcache
