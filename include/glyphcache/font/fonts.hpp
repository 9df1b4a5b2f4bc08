// The registry of fonts: loading, names, fallbacks, and what can be asked of a font without drawing it.
#pragma once

#include "../core/file.hpp"
#include "registry.hpp"
#include "sfnt/sfnt_source.hpp"

namespace glyphcache {
inline namespace v0 {

/// Where a character comes from.
struct FontGlyph {
    Font font;         ///< the one asked, or one of its fallbacks
    GlyphId glyph = 0; ///< 0 if none has the character
};

/// A Cache has one of these. One can also stand alone, for measuring.
///
/// A font's name may be empty, and it then has only its handle. Loading over a name opens the new font first, so a
/// failure changes nothing; on success the old handle means the new font, and keeps its fallbacks.
class Fonts {
public:
    explicit Fonts(const Allocator& allocator = {}) : registry_(allocator) {}

    /// Loads TrueType or CFF outlines, or one face of a collection. The path is Unicode on Windows too.
    GLYPHCACHE_COLD Result<Font> load_file(std::string_view name, TextView path, const FontOptions& options = {}) {
        detail::Vector<std::uint8_t> storage(allocator());
        GLYPHCACHE_TRY(detail::read_file(path, storage));
        const Bytes bytes = storage;
        return load(name, bytes, std::move(storage), options);
    }

    /// The same from bytes, which it copies.
    GLYPHCACHE_COLD Result<Font> load_copy(std::string_view name, Bytes bytes, const FontOptions& options = {}) {
        GLYPHCACHE_TRY(validate(bytes));
        detail::Vector<std::uint8_t> storage(allocator());
        storage.append(bytes);
        const Bytes copy = storage;
        return load(name, copy, std::move(storage), options);
    }

    /// The same from bytes that must stay unchanged until the font is replaced or unloaded. They are only read, so
    /// caches on several threads can share them.
    GLYPHCACHE_COLD Result<Font> load_borrowed(std::string_view name, Bytes bytes, const FontOptions& options = {}) {
        GLYPHCACHE_TRY(validate(bytes));
        return load(name, bytes, detail::Vector<std::uint8_t>(allocator()), options);
    }
    /// A temporary container would be gone before the font is used: call load_copy.
    template <class Temporary, class = std::enable_if_t<!std::is_trivially_destructible_v<Temporary>>>
    Result<Font> load_borrowed(std::string_view, Temporary&&, const FontOptions& = {}) = delete;

    /// Takes any kind of font, such as one of your own: `add("name", make_owned<MySource>(fonts.allocator()))`.
    GLYPHCACHE_COLD Result<Font> add(std::string_view name, Owned<Source> source) {
        const Visit visit(registry_);
        GLYPHCACHE_TRY(visit);
        return registry_.add(name, std::move(source));
    }

    /// Its glyphs leave the atlas once no frame needs them, so quads already handed out stay good.
    Result<void> unload(Font font) {
        const Visit visit(registry_);
        GLYPHCACHE_TRY(validate(visit, font));
        registry_.remove(font);
        return {};
    }
    Result<void> unload(std::string_view name) {
        const Result<Font> font = find(name);
        GLYPHCACHE_TRY(font);
        return unload(*font);
    }

    Result<Font> find(std::string_view name) const {
        const Font font = registry_.find(name);
        if (font != Font()) return font;
        return Error(Errc::unknown_font, "no font is named \"%.*s\"",
                     static_cast<int>(detail::lesser<std::size_t>(name.size(), 200)), name.empty() ? "" : name.data());
    }
    [[nodiscard]] bool contains(Font font) const { return registry_.holds(font); }

    /// What `font` lacks is sought in its fallbacks in the order added, each with its own fallbacks. They are drawn
    /// at the same em size on the same baseline. Cycles are harmless.
    Result<void> add_fallback(Font font, Font fallback) {
        const Visit visit(registry_);
        GLYPHCACHE_TRY(validate(visit, font));
        GLYPHCACHE_TRY(registry_.validate(fallback));
        return registry_.add_fallback(font, fallback);
    }
    Result<void> clear_fallbacks(Font font) {
        const Visit visit(registry_);
        GLYPHCACHE_TRY(validate(visit, font));
        registry_.clear_fallbacks(font);
        return {};
    }

    /// Takes a shaper, for Style::shaper. It lives as long as the registry.
    Result<ShaperId> add_shaper(Owned<Shaper> shaper) {
        const Visit visit(registry_);
        GLYPHCACHE_TRY(visit);
        return registry_.add_shaper(std::move(shaper));
    }

    /// Names, glyph count, and metrics in font units. The names last until the font is replaced or unloaded.
    Result<FontInfo> info(Font font) const {
        GLYPHCACHE_TRY(registry_.validate(font));
        return registry_.face(font).info();
    }

    /// In logical pixels.
    Result<FontMetrics> metrics(Font font, float size) const {
        GLYPHCACHE_TRY(registry_.validate(font));
        GLYPHCACHE_TRY(detail::validate_size(size));
        return registry_.face(font).metrics(size);
    }

    Result<FontGlyph> resolve(Font font, char32_t codepoint) {
        const Visit visit(registry_);
        GLYPHCACHE_TRY(validate(visit, font));
        const detail::Character found = registry_.character(font, codepoint);
        return FontGlyph{registry_.font_at(registry_.characters(font).link_of(found).index), found.glyph};
    }

    /// In logical pixels, unrounded. An invisible character, such as a soft hyphen, has none.
    Result<float> advance(Font font, char32_t codepoint, float size) {
        const Visit visit(registry_);
        GLYPHCACHE_TRY(validate(visit, font));
        GLYPHCACHE_TRY(detail::validate_size(size));
        const detail::Character found = registry_.character(font, codepoint);
        return found.invisible() ? 0.0F : static_cast<float>(found.advance * detail::pixels_per_em_unit(size));
    }

    /// How much further apart the two characters stand than the first one's advance; usually 0 or negative.
    Result<float> kerning(Font font, char32_t left, char32_t right, float size) {
        const Visit visit(registry_);
        GLYPHCACHE_TRY(validate(visit, font));
        GLYPHCACHE_TRY(detail::validate_size(size));
        const detail::Character first = registry_.character(font, left);
        const detail::Character second = registry_.character(font, right);
        if (!first.starts_pair || first.link != second.link || first.invisible() || second.invisible()) return 0.0F;
        const detail::PairAdjustment& pair = registry_.characters(font).link_of(first).face->pair(
            first.glyph, second.glyph, detail::CharacterTable::script_of_pair(first, second));
        const double units = static_cast<double>(pair.advance) + pair.right_offset[0] - pair.left_offset[0];
        return static_cast<float>(units * detail::pixels_per_em_unit(size));
    }

    /// Calls `found(char32_t codepoint, std::size_t offset)` for each character of the text that would show the
    /// missing-glyph box, and returns how many there are.
    template <class FoundFn> Result<std::size_t> list_missing(Font font, TextView text, FoundFn&& found) {
        const Visit visit(registry_);
        GLYPHCACHE_TRY(validate(visit, font));
        std::size_t count = 0;
        for (std::size_t at = 0; at < text.size();) {
            const std::size_t offset = at;
            const char32_t codepoint = text.next(at);
            const detail::Character resolved = registry_.character(font, codepoint);
            if (resolved.glyph != 0 || resolved.invisible()) continue;
            found(codepoint, offset);
            ++count;
        }
        return count;
    }

    /// Why the latest damaged glyph was drawn as the missing one; success if there has been none.
    [[nodiscard]] const Result<void>& last_damage() const { return registry_.last_damage; }

    [[nodiscard]] const Allocator& allocator() const { return registry_.allocator(); }

private:
    using Visit = detail::Registry::Visit;
    friend detail::Registry& registry_of(Fonts& fonts) { return fonts.registry_; }
    friend const detail::Registry& registry_of(const Fonts& fonts) { return fonts.registry_; }

    Result<void> validate(const Visit& visit, Font font) const {
        GLYPHCACHE_TRY(visit);
        return registry_.validate(font);
    }

    static Result<void> validate(Bytes bytes) {
        if (!bytes.data() && !bytes.empty()) return Error(Errc::invalid_value, "the font's bytes are null");
        if (bytes.size() <= limits::file_bytes) return {};
        return Error(Errc::limit_exceeded, "the font is larger than the limit of %zu bytes", limits::file_bytes);
    }

    GLYPHCACHE_COLD Result<Font> load(std::string_view name, Bytes bytes, detail::Vector<std::uint8_t> storage,
                                      const FontOptions& options) {
        Result<Owned<Source>> source = detail::open_sfnt(bytes, std::move(storage), options, allocator());
        GLYPHCACHE_TRY(source);
        return add(name, std::move(*source));
    }

    detail::Registry registry_;
};

} // namespace v0
} // namespace glyphcache
