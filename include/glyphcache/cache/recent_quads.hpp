// The quads of the pictures drawn lately, by key: the general path's short cut past the entries and the packer.
#pragma once

#include "entries.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

struct RecentQuad {
    Key key; // no request has the empty one
    Box box; // device pixels from the pen
    Box uv;
    EntryId entry = 0; // 0 for a blank glyph
    PageId page = 0;
};

/// Each key has one place, which it takes from whatever was there. The glyphs of one style lie side by side.
class RecentQuads {
public:
    explicit RecentQuads(const Allocator& allocator) : quads_(allocator) {}

    [[nodiscard]] const RecentQuad* find(const Key& key) const {
        return !quads_.empty() && quads_[place_of(key)].key == key ? &quads_[place_of(key)] : nullptr;
    }

    void add(const RecentQuad& quad) {
        quads_.resize(places);
        quads_[place_of(quad.key)] = quad;
    }

    void forget(const Key& key) {
        if (find(key)) quads_[place_of(key)].key = {};
    }
    void clear() { quads_.clear(); }

private:
    static constexpr std::size_t places = 2048;

    static std::size_t place_of(Key key) {
        const std::uint32_t glyph = key.get(Key::glyph);
        key.set(Key::glyph, 0);
        return static_cast<std::size_t>((key.hash() >> 40) + glyph) % places;
    }

    Vector<RecentQuad> quads_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
