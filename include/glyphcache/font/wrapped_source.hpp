// A source that answers as another one does, for those that change a part of it.
#pragma once

#include "../api/source.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class WrappedSource : public Source {
public:
    /// `owned` is `inner`, or else is empty, and `inner` must then outlive every call.
    WrappedSource(Source& inner, Owned<Source> owned) : inner_(inner), owned_(std::move(owned)) {}

    GlyphId glyph_id(char32_t codepoint) override { return inner_.glyph_id(codepoint); }
    GlyphId variant_id(char32_t codepoint, char32_t selector) override {
        return inner_.variant_id(codepoint, selector);
    }
    float advance(GlyphId glyph) override { return inner_.advance(glyph); }
    Result<ImageView> image(GlyphId glyph, float size_px) override { return inner_.image(glyph, size_px); }
    float kerning(GlyphId left, GlyphId right) override { return inner_.kerning(left, right); }
    Bytes table(Tag tag) override { return inner_.table(tag); }
    View<const Variation> variations() override { return inner_.variations(); }

protected:
    [[nodiscard]] Source& inner() const { return inner_; }

private:
    Source& inner_;
    Owned<Source> owned_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
