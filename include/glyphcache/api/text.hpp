// Text that is laid out once and keeps its vertices.
#pragma once

#include "draw.hpp"

namespace glyphcache {
inline namespace v0 {

namespace detail {
class TextState;
Result<DrawReport> draw_remembered(Cache& cache, const Destination& to, const RichText& text, Point origin,
                                   const Style& style, const DrawOptions& options);
} // namespace detail

/// Owns a copy of its text, its layout and its batch. Call update() in every frame in which you draw the batch: that
/// keeps its glyphs in the atlas, and mends it after eviction, moves, growth, a font's replacement or a new scale.
class Text {
public:
    explicit Text(const Allocator& allocator = {});
    Text(const RichText& text, const Style& style, const Allocator& allocator = {});
    /// `other` is left as a new one is.
    Text(Text&& other) noexcept;
    Text& operator=(Text&& other) noexcept;
    ~Text();

    /// An equal text costs only the comparison. What is wrong with it is reported by update() or lay_out().
    void set_text(const RichText& text);
    void set_style(const Style& style);

    /// Puts `piece` in place of the code units from `begin` up to `end`, neither of which may lie inside a character.
    /// The next update() or lay_out() lays out only the paragraphs that were touched. The piece has the text's
    /// encoding, and its spans count from its own start. One with no spans joins a span that lies on both sides of it.
    /// After an error, the text is as it was.
    Result<void> replace(std::size_t begin, std::size_t end, const RichText& piece);
    Result<void> append(const RichText& piece);

    /// Makes layout() current, for measuring before drawing. It does nothing if nothing has changed.
    Result<void> lay_out(Fonts& fonts);

    /// Makes batch() right for this frame. While nothing changes, it only marks the glyphs as used. With a clip, a
    /// change of origin costs what the visible lines cost. After an error, the batch is empty.
    Result<DrawReport> update(Cache& cache, Point origin, const DrawOptions& options = {});

    [[nodiscard]] const Batch& batch() const { return batch_; }
    /// If the style or a span draws from fields, the whole text is here instead, and batch() is empty.
    [[nodiscard]] const FieldBatch& field_batch() const { return field_batch_; }

    /// Changes exactly when the batch does, and is never that of another text with vertices: upload the vertices
    /// again only then.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    /// As of the last update() or lay_out().
    [[nodiscard]] const TextLayout& layout() const { return layout_; }
    [[nodiscard]] const Style& style() const { return style_; }

    /// Its own copy, until the next change. After an edit, the first call puts all of it together again.
    [[nodiscard]] TextView text() const;

    // These give what text() would, at the cost of only what they read.

    [[nodiscard]] std::size_t size() const;
    /// Offsets past the end stand for the end. It lasts until the next slice, or call that is not const.
    [[nodiscard]] TextView slice(std::size_t begin, std::size_t end) const;
    [[nodiscard]] TextRange word_at(std::size_t offset) const;
    [[nodiscard]] std::size_t next_word(std::size_t offset) const;
    [[nodiscard]] std::size_t previous_word(std::size_t offset) const;

private:
    friend class detail::TextState;
    detail::TextState& state();

    Allocator allocator_;
    Style style_;
    TextLayout layout_;
    Batch batch_;
    FieldBatch field_batch_;
    std::uint64_t revision_ = 0;
    Owned<detail::TextState> state_; // made on first use
};

/// Draws as draw() does, but remembers the layout and the quads of recent texts by (text, style), within
/// limits::cached_text_bytes. It pays for text that is wrapped, shaped or has spans.
template <class Sink>
Result<DrawReport> draw_cached(Cache& cache, Sink&& sink, const RichText& text, Point origin, const Style& style,
                               const DrawOptions& options = {}) {
    return detail::draw_remembered(cache, detail::destination_of(sink), text, origin, style, options);
}

} // namespace v0
} // namespace glyphcache
