// Text that is laid out once and keeps its vertices.
#pragma once

#include "draw.hpp"

namespace glyphcache {
inline namespace v0 {

/// Owns a copy of its text, its layout and its batch. Call update() in every frame in which you draw the batch: that
/// keeps its glyphs in the atlas, and mends it after eviction, growth, a font's replacement or a new scale.
class Text {
public:
    explicit Text(const Allocator& allocator = {})
        : units_(allocator), spans_(allocator), layout_(allocator), batch_(allocator), pictures_(allocator),
          occluders_(allocator) {}
    Text(const RichText& text, const Style& style, const Allocator& allocator = {}) : Text(allocator) {
        set_text(text);
        set_style(style);
    }

    /// An equal text costs only the comparison. What is wrong with it is reported by update() or lay_out().
    void set_text(const RichText& text) {
        if (holds(text)) return;
        laid_out_ = false;
        accepted_ = detail::validate_text(text);
        if (!accepted_) return;
        unit_bytes_ = text.text.unit_bytes();
        units_.resize_unwritten(text.text.size() * unit_bytes_);
        if (!units_.empty()) std::memmove(units_.data(), text.text.data(), units_.size()); // it may be part of text()
        spans_.assign(text.spans);
    }

    void set_style(const Style& style) {
        if (style == style_) return;
        style_ = style;
        laid_out_ = false;
    }

    /// Makes layout() current, for measuring before drawing. It does nothing if nothing has changed.
    Result<void> lay_out(Fonts& fonts) {
        if (laid_out_ && layout_.is_current(fonts)) return {};
        GLYPHCACHE_TRY(accepted_);
        built_ = false;
        GLYPHCACHE_TRY(layout_.lay_out(fonts, {text(), spans_}, style_));
        laid_out_ = true;
        return {};
    }

    /// Makes batch() right for this frame. While nothing changes, it only marks the glyphs as used. With a clip, a
    /// change of origin costs what the visible lines cost. After an error, the batch is empty.
    Result<DrawReport> update(Cache& cache, Point origin, const DrawOptions& options = {}) {
        const Result<void> ready = lay_out(cache.fonts());
        detail::Registry& fonts = registry_of(cache.fonts());
        const detail::Registry::Visit visit(fonts);
        GLYPHCACHE_TRY(visit);
        detail::Store& store = store_of(cache);
        store.follow(fonts);
        if (ready && built_ && is_placed(origin, values_of(options)) && keep_pictures(store)) return report_;

        detail::DrawingMemory& memory = detail::DrawingMemory::of(cache);
        memory.for_texts.clear();
        memory.used.clear();
        built_ = false;
        Result<DrawReport> report =
            ready ? detail::emit_layout(fonts, store, buffer_of(memory.for_texts), layout_of(layout_), origin,
                                        values_of(options), &memory.used)
                  : ready.error();
        if (!buffer_of(batch_).same_as(buffer_of(memory.for_texts))) {
            batch_.clear();
            batch_.append(memory.for_texts);
            revision_ = fonts.next_serial();
        }
        if (report && report->complete() && !values_of(options).stops_when_full)
            remember(store, memory, origin, values_of(options), *report);
        return report;
    }

    [[nodiscard]] const Batch& batch() const { return batch_; }
    /// Changes exactly when the batch does, and is never that of another text with vertices: upload the vertices
    /// again only then.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// As of the last update() or lay_out().
    [[nodiscard]] const TextLayout& layout() const { return layout_; }
    [[nodiscard]] const Style& style() const { return style_; }
    /// Its own copy, until the next set_text.
    [[nodiscard]] TextView text() const {
        const std::size_t size = units_.size() / unit_bytes_;
        if (unit_bytes_ == 2) return {reinterpret_cast<const char16_t*>(units_.data()), size};
        if (unit_bytes_ == 4) return {reinterpret_cast<const char32_t*>(units_.data()), size};
        return {units_.data(), size};
    }

private:
    /// Enough of an entry to know it again, should its id have gone to another.
    struct Picture {
        detail::EntryId id;
        detail::Key key;
        PageId page;
        Rect rect;
    };

    friend std::size_t memory_of(const Text& text) {
        const detail::Layout& layout = layout_of(text.layout_);
        return sizeof text + text.units_.capacity() +
               (text.spans_.capacity() + layout.styles.capacity()) * sizeof(Span) +
               layout.items.capacity() * sizeof(detail::Item) + layout.lines.capacity() * sizeof(detail::Line) +
               text.pictures_.capacity() * sizeof(Picture) + text.occluders_.capacity() * sizeof(Box) +
               buffer_of(text.batch_).memory();
    }

    [[nodiscard]] bool holds(const RichText& text) const {
        bool same = accepted_ && text.text.unit_bytes() == unit_bytes_ &&
                    text.text.size() * unit_bytes_ == units_.size() && text.spans.size() == spans_.size();
        for (std::size_t i = 0; same && i < spans_.size(); ++i)
            same = spans_[i].begin == text.spans[i].begin && spans_[i].end == text.spans[i].end &&
                   spans_[i].style == text.spans[i].style;
        return same && (units_.empty() || std::memcmp(units_.data(), text.text.data(), units_.size()) == 0);
    }

    [[nodiscard]] bool is_placed(Point origin, const detail::DrawValues& options) const {
        bool same = origin == origin_ && options.clipped == clipped_ && options.clip == clip_ &&
                    options.reveal == reveal_ && !options.stops_when_full &&
                    options.occluders.size() == occluders_.size();
        for (std::size_t i = 0; same && i < occluders_.size(); ++i) same = options.occluders[i] == occluders_[i];
        return same;
    }

    /// False if the quads no longer show them.
    bool keep_pictures(detail::Store& store) {
        if (store.revision() != target_revision_) return false;
        {
            removed_ = store.room().removed();
            for (const Picture& picture : pictures_) {
                const detail::Entry& entry = store.room().entries[picture.id];
                if (!entry.used() || !(entry.key == picture.key) || entry.page != picture.page ||
                    store.texture_rect(picture.id) != picture.rect)
                    return false;
            }
        }
        for (const Picture& picture : pictures_) store.touch(picture.id);
        if (!pictures_.empty()) store.note_handed_out();
        return true;
    }

    void remember(detail::Store& store, detail::DrawingMemory& memory, Point origin, const detail::DrawValues& options,
                  const DrawReport& report) {
        pictures_.clear();
        memory.seen.resize(store.room().entries.end_id());
        for (const detail::EntryId id : memory.used) {
            if (!std::exchange(memory.seen[id], true))
                pictures_.push_back(
                    {id, store.room().entries[id].key, store.room().entries[id].page, store.texture_rect(id)});
        }
        for (const Picture& picture : pictures_) memory.seen[picture.id] = false;
        target_revision_ = store.revision();
        removed_ = store.room().removed();
        origin_ = origin;
        clipped_ = options.clipped;
        clip_ = options.clip;
        reveal_ = options.reveal;
        occluders_.assign(options.occluders);
        report_ = report;
        built_ = true;
    }

    detail::Vector<char> units_;
    std::size_t unit_bytes_ = 1;
    detail::Vector<Span> spans_;
    Style style_;
    Result<void> accepted_;
    TextLayout layout_;
    bool laid_out_ = false;

    Batch batch_;
    std::uint64_t revision_ = 0;
    bool built_ = false; // the batch is whole, and the rest says what it was made from
    DrawReport report_;
    detail::Vector<Picture> pictures_;
    std::uint64_t target_revision_ = 0;
    std::uint64_t removed_ = 0;
    Point origin_;
    bool clipped_ = false;
    Box clip_;
    std::size_t reveal_ = 0;
    detail::Vector<Box> occluders_;
};

} // namespace v0
} // namespace glyphcache
