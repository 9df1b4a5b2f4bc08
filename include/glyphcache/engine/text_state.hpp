// What a Text keeps out of sight.
#pragma once

#include "../api/text.hpp"
#include "../draw/retained.hpp"
#include "../layout/kept_layout.hpp"
#include "fonts_state.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class TextState {
public:
    explicit TextState(const Allocator& allocator) : record(allocator), text_(allocator) {}

    /// For a text that has not been edited.
    static std::size_t memory_of(const Text& whole) {
        const TextState* state = whole.state_.get();
        const KeptLayout* layout = kept_of(whole.layout_);
        return sizeof whole + buffer_of(whole.batch_).memory() + buffer_of(base_of(whole.field_batch_)).memory() +
               (layout ? sizeof *layout + layout->whole.memory() : 0) +
               (state ? sizeof *state + state->text_.memory() + state->record.memory() : 0);
    }

    /// All of it in one piece. While `edited` has the text, this is a copy.
    KeptText& text() {
        if (GLYPHCACHE_UNLIKELY(is_copy_stale_)) edited->copy_to(text_);
        is_copy_stale_ = false;
        return text_;
    }
    [[nodiscard]] std::size_t size() const { return edited ? edited->size() : text_.size(); }
    [[nodiscard]] TextPart part_with(std::size_t offset) const {
        return edited ? edited->part_with(offset) : TextPart{text_.rich().text};
    }

    void note_edit() { has_new_edits = is_copy_stale_ = true; }

    /// Takes the text back into one piece, to be laid out whole.
    void start_afresh() {
        text();
        edited = nullptr;
        is_laid_out = has_new_edits = false;
    }

    GLYPHCACHE_NOINLINE Result<void> lay_out_edits(FontsState& fonts, TextLayout& layout) {
        const Visit visit(fonts.registry());
        GLYPHCACHE_TRY(visit);
        record.forget();
        // Some edits may be laid out before a shaper fails or throws.
        const Summing summing{layout};
        GLYPHCACHE_TRY(edited->lay_out_edits(fonts.typesetter(), fonts.registry()));
        has_new_edits = false;
        return {};
    }

    BatchRecord record;
    Owned<Error> refusal;             ///< of the last text that was set
    EditedText* edited = nullptr;     ///< the layout's, while that has the text
    std::uint64_t fonts_revision = 0; // when it was laid out
    bool is_laid_out = false;         ///< but for new edits
    bool has_new_edits = false;

private:
    struct Summing {
        ~Summing() {
            layout.kept_->has_whole = false;
            layout.metrics_ = layout.kept_->overview().metrics;
        }
        TextLayout& layout;
    };

    KeptText text_;
    bool is_copy_stale_ = false;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
