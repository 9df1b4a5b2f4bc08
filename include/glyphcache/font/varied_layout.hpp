// Makes a face's kerning and anchors follow its place on the axes, whatever kind of source it has.
#pragma once

#include "face.hpp"
#include "opentype/coordinates.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class VariedLayout final : public LayoutVariations {
public:
    GLYPHCACHE_COLD VariedLayout(Source& source, Coordinates coordinates, const Allocator& allocator)
        : store_(store_of(table_of_version_1(source.table(make_tag("GDEF")))), coordinates, allocator),
          substitutions_(find_substitutions(table_of_version_1(source.table(make_tag("GPOS"))), coordinates)),
          deltas_(allocator, 16384) {}

    GLYPHCACHE_OPT_IN float delta(Reader device) override {
        constexpr std::uint32_t variation_index_format = 0x8000;
        if (device.u16(4) != variation_index_format) return 0;
        const std::uint32_t index = device.u32(0);
        const std::int32_t* known = deltas_.find(index);
        return static_cast<float>(known ? *known
                                        : deltas_.insert(index, static_cast<std::int32_t>(store_.whole_delta(index))));
    }

    GLYPHCACHE_COLD Reader feature(std::uint32_t index, Reader usual) override {
        const std::uint32_t found =
            find_record(substitutions_.from(6), substitutions_.u16(4), 6, RecordKey::glyph, index);
        return found == no_record ? usual : long_linked_table(substitutions_, 8 + found * 6);
    }

private:
    static Reader store_of(Reader gdef) { return gdef.u16(2) >= 3 ? long_linked_table(gdef, 14) : Reader(); }

    /// The FeatureTableSubstitution table of the first record whose conditions all hold.
    GLYPHCACHE_COLD static Reader find_substitutions(Reader gpos, Coordinates coordinates) {
        const Reader records = gpos.u16(2) >= 1 ? long_linked_table(gpos, 10) : Reader();
        std::size_t work = 0;
        for (std::uint64_t i = 0; i < records.u32(4) && records.has(8 + 8 * i, 8); ++i) {
            const Reader conditions = long_linked_table(records, 8 + 8 * i);
            work += conditions.u16(0);
            if (work > limits::kerning_work) break;
            std::uint64_t met = 0;
            while (met < conditions.u16(0) && holds(long_linked_table(conditions, 2 + 4 * met), coordinates)) ++met;
            if (met == conditions.u16(0)) return long_linked_table(records, 12 + 8 * i);
        }
        return {};
    }

    static bool holds(Reader condition, Coordinates coordinates) {
        const std::int32_t at = condition.u16(2) < coordinates.size() ? coordinates[condition.u16(2)] : 0;
        return condition.u16(0) == 1 && at >= condition.i16(4) && at <= condition.i16(6);
    }

    VariationStore store_;
    Reader substitutions_;
    Memo<std::int32_t> deltas_;
};

/// Call it on every new face whose source may be an instance, before the face is used.
GLYPHCACHE_COLD inline void vary_layout(Face& face, const Allocator& allocator) {
    Source& source = face.source();
    if (!source.variations().empty())
        face.vary(make_owned<VariedLayout>(allocator, source, coordinates_of(source, allocator), allocator));
}

} // namespace detail
} // namespace v0
} // namespace glyphcache
