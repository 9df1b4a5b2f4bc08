// The members of Text, and draw_cached.
#pragma once

#include "draw.hpp"
#include "editing.hpp"

namespace glyphcache {
inline namespace v0 {

namespace detail {

GLYPHCACHE_API std::size_t memory_of(const Text& text) { return TextState::memory_of(text); }

GLYPHCACHE_API Result<DrawReport> draw_remembered(Cache& cache, const Destination& to, const RichText& text,
                                                  Point origin, const Style& style, const DrawOptions& options) {
    GLYPHCACHE_TRY(Visit(registry_of(cache)));
    RememberedTexts& texts = state_of(cache).remembered_texts();
    Text* kept = texts.find(text, style, state_of(cache).store().frame());
    const FieldCode* const fields = to.kernels->fields;
    if (!kept) return (fields ? fields->draw_text : draw_text)(cache, to, text, origin, style, options);
    Result<DrawReport> report = kept->update(cache, origin, options);
    report = draw_into(cache, to, [&](const Easel&, QuadBuffer& out) -> Result<DrawReport> {
        const bool fits = kept->batch().is_upright() || out.form() != Form::instance;
        if (fits) out.append(buffer_of(kept->batch()));
        if (fields)
            out.append(buffer_of(base_of(kept->field_batch())));
        else if (report && kept_of(kept->layout())->field_kernels())
            report = needs_field_batch();
        texts.count_memory();
        if (!fits) return needs_corners();
        return report;
    });
    return report;
}

} // namespace detail

GLYPHCACHE_API Text::Text(const Allocator& allocator)
    : allocator_(allocator), layout_(allocator), batch_(allocator), field_batch_(allocator) {}

GLYPHCACHE_API Text::Text(const RichText& text, const Style& style, const Allocator& allocator) : Text(allocator) {
    set_text(text);
    set_style(style);
}

GLYPHCACHE_API Text::Text(Text&& other) noexcept
    : allocator_(other.allocator_), style_(std::exchange(other.style_, {})), layout_(std::move(other.layout_)),
      batch_(std::move(other.batch_)), field_batch_(std::move(other.field_batch_)),
      revision_(std::exchange(other.revision_, 0)), state_(std::move(other.state_)) {}

GLYPHCACHE_API Text& Text::operator=(Text&& other) noexcept {
    Text taken(std::move(other));
    allocator_ = taken.allocator_;
    style_ = taken.style_;
    layout_ = std::move(taken.layout_);
    batch_ = std::move(taken.batch_);
    field_batch_ = std::move(taken.field_batch_);
    revision_ = taken.revision_;
    state_ = std::move(taken.state_);
    return *this;
}

GLYPHCACHE_API Text::~Text() = default;

GLYPHCACHE_API detail::TextState& Text::state() {
    if (GLYPHCACHE_UNLIKELY(!state_)) state_ = make_owned<detail::TextState>(allocator_, allocator_);
    return *state_;
}

GLYPHCACHE_API void Text::set_text(const RichText& text) {
    detail::TextState& kept = state();
    if (!kept.refusal && kept.text().equals(text)) return;
    kept.start_afresh();
    const Result<void> accepted = detail::validate_text(text);
    kept.refusal = accepted ? Owned<Error>() : make_owned<Error>(allocator_, accepted.error());
    if (accepted) kept.text().assign(text);
}

GLYPHCACHE_API void Text::set_style(const Style& style) {
    if (style != style_) state().is_laid_out = false;
    style_ = style;
}

GLYPHCACHE_API TextView Text::text() const { return state_ ? state_->text().rich().text : TextView(); }

GLYPHCACHE_API Result<void> Text::lay_out(Fonts& fonts) {
    detail::TextState& kept = state();
    const detail::Registry& registry = state_of(fonts).registry();
    if (kept.is_laid_out && layout_.is_current(fonts) && !registry.emoji_changed_since(kept.fonts_revision)) {
        if (GLYPHCACHE_LIKELY(!kept.has_new_edits)) return {};
        GLYPHCACHE_TRY(kept.lay_out_edits(state_of(fonts), layout_));
        if (!kept.edited->needs_fresh_start()) return {};
    }
    if (kept.refusal) return *kept.refusal;
    kept.record.forget();
    kept.start_afresh();
    GLYPHCACHE_TRY(layout_.lay_out(fonts, kept.text().rich(), style_));
    kept.is_laid_out = true;
    kept.fonts_revision = registry.revision();
    return {};
}

GLYPHCACHE_API Result<DrawReport> Text::update(Cache& cache, Point origin, const DrawOptions& options) {
    const Result<void> ready = lay_out(cache.fonts());
    const detail::Visit visit(detail::registry_of(cache));
    GLYPHCACHE_TRY(visit);
    detail::CacheState& shared = state_of(cache);
    detail::KeptLayout* const laid = kept_of(layout_);
    const bool has_fields = ready && laid->field_kernels();
    const detail::Easel easel =
        shared.easel(detail::registry_of(cache), has_fields ? laid->field_kernels()() : detail::indexed_kernels());
    detail::BatchRecord& record = state_->record;
    if (ready && record.keep(easel, origin, values_of(options), shared.seen())) return record.report();

    AnyBatch& batch = has_fields ? base_of(field_batch_) : batch_;
    if (AnyBatch& other = has_fields ? batch_ : base_of(field_batch_); !other.empty()) {
        other.clear();
        revision_ = easel.fonts.next_serial();
    }
    // Unless the quads are sure to change, they are made aside, to tell whether they have.
    const bool changes = ready && record.surely_moves(origin, values_of(options), easel.store.target().scale);
    if (changes) {
        batch.clear();
        revision_ = easel.fonts.next_serial();
    }
    detail::QuadBuffer& fresh = buffer_of(changes ? batch : shared.batch_for_texts(has_fields));
    detail::Vector<detail::EntryId>& used = record.begin();
    Result<DrawReport> report =
        ready ? add_kept(state_of(cache.fonts()), easel, fresh, *laid, origin, values_of(options), &used)
              : ready.error();
    if (fresh.settled(); !changes && !buffer_of(batch).same_as(fresh)) {
        buffer_of(batch).assign(fresh);
        revision_ = easel.fonts.next_serial();
    }
    if (!changes) shared.finish_with(fresh);
    shared.seen(); // grown now, so that the next frame allocates nothing
    if (report) record.finish(easel, origin, values_of(options), *report);
    return report;
}

} // namespace v0
} // namespace glyphcache
