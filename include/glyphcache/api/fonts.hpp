// The registry of fonts: loading, names, fallbacks, and what can be asked of a font without drawing it.
#pragma once

#include "detail/callback.hpp"
#include "fallback_options.hpp"
#include "font.hpp"
#include "font_options.hpp"
#include "shaper.hpp"
#include "text_view.hpp"

namespace glyphcache {
inline namespace v0 {

/// A character that no font has.
struct MissingCharacter {
    char32_t codepoint = 0;
    bool is_emoji = false; ///< Unicode shows it in colour by default
};

namespace detail {
class FontsState;

class SourceFinder {
public:
    virtual ~SourceFinder() = default;
    virtual Owned<Source> find(MissingCharacter missing) = 0;
};

template <class FindFn> class SourceFinderOf final : public SourceFinder {
public:
    explicit SourceFinderOf(FindFn fn) : fn_(std::move(fn)) {}
    Owned<Source> find(MissingCharacter missing) override { return fn_(missing); }

private:
    FindFn fn_;
};
} // namespace detail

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
    explicit Fonts(const Allocator& allocator = {});
    /// Handles go with their fonts, and `other` is left with none.
    Fonts(Fonts&& other) noexcept;
    Fonts& operator=(Fonts&& other) noexcept;
    ~Fonts();

    /// Loads TrueType or CFF outlines, or one face of a collection. The path is Unicode on Windows too.
    Result<Font> load_file(std::string_view name, TextView path, const FontOptions& options = {});

    /// The same from bytes, which it copies.
    Result<Font> load_copy(std::string_view name, Bytes bytes, const FontOptions& options = {});

    /// The same from bytes that must stay unchanged until the font is replaced or unloaded. They are only read, so
    /// caches on several threads can share them.
    Result<Font> load_borrowed(std::string_view name, Bytes bytes, const FontOptions& options = {});

    /// A temporary container would be gone before the font is used: call load_copy.
    template <class Temporary, class = std::enable_if_t<!std::is_trivially_destructible_v<Temporary>>>
    Result<Font> load_borrowed(std::string_view, Temporary&&, const FontOptions& = {}) = delete;

    /// Another instance of a loaded variable font, from any loader, by the options' `instance` and `axis`. Axes that
    /// they leave alone stay where `font` has them. It shares the font's bytes, may outlive it, and has no fallbacks.
    /// It keeps the font's face and colours, so options that name others are refused.
    Result<Font> load_instance(std::string_view name, Font font, const FontOptions& options);

    /// Takes any kind of font, such as one of your own: `add("name", make_owned<MySource>(fonts.allocator()))`.
    Result<Font> add(std::string_view name, Owned<Source> source);

    /// Its glyphs leave the atlas once no frame needs them, so quads already handed out stay good.
    Result<void> unload(Font font);
    Result<void> unload(std::string_view name);

    Result<Font> find(std::string_view name) const;
    [[nodiscard]] bool contains(Font font) const;

    /// What `font` lacks is sought in its fallbacks in the order added, each with its own fallbacks. They are drawn
    /// at the same em size on the same baseline. Cycles are harmless.
    Result<void> add_fallback(Font font, Font fallback);
    /// The same, fitted to `font`. One that has been added already keeps its place, and takes the new options.
    Result<void> add_fallback(Font font, Font fallback, const FallbackOptions& options);
    Result<void> clear_fallbacks(Font font);

    /// Makes one family of the two fonts, and of all that were joined to either. A style's weight and slant choose
    /// among them, by what FontInfo says of each. A font leaves its family when it is unloaded.
    Result<void> join_family(Font font, Font member);

    /// Keeps `Owned<Source> find(MissingCharacter)`, in place of any earlier one, and asks it once for each character
    /// that no font of a chain has. It gives an empty pointer, or a font, as from open_font_file, which then follows
    /// the fallbacks of every font. Setting it makes layouts stale, but the fonts that it adds make none so.
    template <class FindFn> Result<void> on_missing(FindFn find) {
        return set_finder(make_owned<detail::SourceFinderOf<FindFn>>(allocator(), std::move(find)));
    }

    /// Takes a shaper, for Style::shaper. It lives as long as the registry.
    Result<ShaperId> add_shaper(Owned<Shaper> shaper);

    /// Names, glyph count, and metrics in font units. The names last until the font is replaced or unloaded.
    Result<FontInfo> info(Font font) const;

    /// Calls `found(std::string_view name, View<const Variation> values)` for each instance that a variable font names,
    /// and returns how many there are. The arguments live only during the call.
    template <class FoundFn> Result<std::size_t> list_instances(Font font, FoundFn&& found) {
        return find_instances(font, [&](std::string_view name, View<const Variation> values) { found(name, values); });
    }

    /// In logical pixels.
    Result<FontMetrics> metrics(Font font, float size) const;

    Result<FontGlyph> resolve(Font font, char32_t codepoint);

    /// In logical pixels, unrounded. An invisible character, such as a soft hyphen, has none.
    Result<float> advance(Font font, char32_t codepoint, float size);

    /// How much further apart the two characters stand than the first one's advance; usually 0 or negative.
    Result<float> kerning(Font font, char32_t left, char32_t right, float size);

    /// Calls `found(char32_t codepoint, std::size_t offset)` for each character of the text that would show the
    /// missing-glyph box, and returns how many there are.
    template <class FoundFn> Result<std::size_t> list_missing(Font font, TextView text, FoundFn&& found) {
        return find_missing(font, text, [&](char32_t codepoint, std::size_t offset) { found(codepoint, offset); });
    }

    /// Why the latest damaged glyph was drawn as the missing one; success if there has been none.
    [[nodiscard]] const Result<void>& last_damage() const;

    [[nodiscard]] const Allocator& allocator() const;

private:
    friend detail::FontsState& state_of(Fonts& fonts) { return *fonts.state_; }
    friend const detail::FontsState& state_of(const Fonts& fonts) { return *fonts.state_; }

    Result<std::size_t> find_missing(Font font, TextView text, detail::Callback<void(char32_t, std::size_t)> found);
    Result<std::size_t> find_instances(Font font,
                                       detail::Callback<void(std::string_view, View<const Variation>)> found);

    Result<void> set_finder(Owned<detail::SourceFinder> finder);

    Owned<detail::FontsState> state_;
};

/// Opens a file as Fonts::load_file does, but adds it to no registry.
Result<Owned<Source>> open_font_file(TextView path, const FontOptions& options = {}, const Allocator& allocator = {});

} // namespace v0
} // namespace glyphcache
