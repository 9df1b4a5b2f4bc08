// Single glyphs, from the same tables of ready-made quads as text.
#pragma once

#include "cache_state.hpp"

namespace glyphcache {
inline namespace v0 {

namespace detail {

GLYPHCACHE_INLINE Brush brush_for(Font font, float size, Colour colour, const GlyphValues& options) {
    return {font, size, options.look, &options.code, colour, {}, {}};
}

/// The quad has the table's finish. The result is written in place and with no branch, a blank's being an empty Glyph.
GLYPHCACHE_INLINE Result<Glyph> glyph_from(const QuadTable& table, const ReadyQuad& quad, std::size_t id,
                                           Colour colour) {
    static_assert(offsetof(Quad, box) == sizeof(Texture));
    static constexpr Texture none;
    Result<Glyph> glyph{std::in_place};
    std::memcpy(static_cast<void*>(&glyph->quad), quad.shows != 0 ? &table.texture : &none, sizeof(Texture));
    (Edges::of(WholeEdges::of(quad.box)) * Edges::at(table.to_logical, table.to_logical)).store(&glyph->quad.box);
    glyph->quad.uv = quad.uv;
    glyph->quad.colour = bit_cast<Colour>(table.quad_colour(colour) | ~quad.shows);
    glyph->rect = {quad.texel_x, quad.texel_y, quad.box.right - quad.box.left, quad.box.bottom - quad.box.top};
    glyph->advance = static_cast<float>((*table.characters)[id].advance * table.unit);
    return glyph;
}

/// `named` is a codepoint, or with `by_id` a glyph of the font itself.
GLYPHCACHE_NOINLINE inline Result<Glyph> fetch_glyph(Cache& cache, Font font, std::uint32_t named, bool by_id,
                                                     float size, Colour colour, const GlyphValues& options) {
    Registry& fonts = registry_of(cache);
    const Visit visit(fonts);
    GLYPHCACHE_TRY(validate_call(visit, fonts, font));
    if (by_id) GLYPHCACHE_TRY(fonts.face(font).validate_id(named));
    CharacterTable& characters = fonts.characters(font);
    const CharacterId id = by_id ? characters.id_of_glyph(0, named) : characters.id_of(valid_codepoint(named));
    const Easel easel = state_of(cache).easel(fonts);
    Store& store = easel.store;
    QuadTable* table = easel.tables.find(fonts, store, brush_for(font, size, colour, options));
    if (!table) GLYPHCACHE_TRY(store.target().validate(size, options.look));
    if (characters[id].invisible()) return Glyph();
    GLYPHCACHE_TRY(store.begin_drawing(fonts));

    const std::uint32_t place = easel.tables.place_of(*table, id);
    ReadyQuad quad = easel.tables.quad_at(place);
    Fetched fetched;
    if (quad.finish == ReadyQuad::unfilled) {
        if (!characters[id].is_bare_space())
            fetched = store.fetch(
                fonts, request_for(table->request.in_colour(colour).with_code(options.code), characters, id, 0, 1));
        easel.tables.follow(store);
        store.count(fetched);
        if (fetched.entry == 0 && fetched.outcome != Fetched::blank)
            return left_out(fetched.outcome, 1, fetched.full_of_colours);
        quad = easel.tables.fill(*table, place, store, fetched);
    } else {
        store.touch(quad.entry);
        store.count_hits(quad.shows & 1U);
        if (quad.shows == 0) easel.tables.refinish_blank(*table, place);
    }
    if (quad.shows != 0) QuadTables::set_finish(*table, store, quad.finish);
    Result<Glyph> glyph = glyph_from(*table, quad, id, colour);
    glyph->damaged = fetched.damaged;
    return glyph;
}

} // namespace detail

GLYPHCACHE_API_INLINE Result<Glyph> Cache::glyph(Font font, char32_t codepoint, float size, Colour colour,
                                                 const GlyphOptions& options) {
    using namespace detail;
    // A warm glyph of the brush that was used last calls nothing, and so needs no Visit.
    const Registry& fonts = registry_of(*this);
    const QuadTable* table = state_->ready_table(fonts, brush_for(font, size, colour, values_of(options)));
    if (GLYPHCACHE_LIKELY(table && !fonts.busy() && codepoint <= last_codepoint)) {
        const std::size_t id = codepoint < Steps::ascii ? codepoint : table->characters->directory().plain(codepoint);
        // Character 0 is invisible, so its quad is never filled.
        const ReadyQuad& quad = state_->tables().cells(*table)[GLYPHCACHE_LIKELY(id < table->cell_count) ? id : 0];
        if (GLYPHCACHE_LIKELY(quad.finish == table->finish)) {
            Store& store = state_->store();
            // Tested first, since a store whose address comes so late can hold the next call back.
            if (GLYPHCACHE_UNLIKELY(store.last_used()[quad.entry] != store.frame())) store.touch(quad.entry);
            store.count_hits(quad.shows & 1U);
            store.note_handed_out();
            return glyph_from(*table, quad, id, colour);
        }
    }
    return fetch_glyph(*this, font, codepoint, false, size, colour, GlyphValues(values_of(options)));
}

GLYPHCACHE_API Result<Glyph> Cache::glyph_by_id(Font font, GlyphId id, float size, Colour colour,
                                                const GlyphOptions& options) {
    return detail::fetch_glyph(*this, font, id, true, size, colour, values_of(options));
}

} // namespace v0
} // namespace glyphcache
