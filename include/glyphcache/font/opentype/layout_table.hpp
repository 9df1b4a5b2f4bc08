// The lists of scripts, features and lookups with which `GPOS` and `GSUB` both begin.
#pragma once

#include "../../api/tag.hpp"
#include "common_tables.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// One lookup, whose extension subtables are seen through.
class Lookup {
public:
    struct Subtable {
        Reader table;
        std::uint32_t type = 0;
    };

    Lookup(Reader table, std::uint32_t extension_type) : table_(table), extension_type_(extension_type) {}

    [[nodiscard]] std::uint32_t flags() const { return table_.u16(2); }
    [[nodiscard]] std::uint32_t subtable_count() const { return table_.u16(4); }
    [[nodiscard]] std::uint32_t mark_set() const { return table_.u16(6 + subtable_count() * 2); }

    [[nodiscard]] GLYPHCACHE_COLD Subtable subtable(std::uint32_t index) const {
        const Subtable own{linked_table(table_, 6 + index * 2), table_.u16(0)};
        if (own.type != extension_type_ || own.table.u16(0) != 1) return own;
        return {own.table.from(own.table.u32(4)), own.table.u16(2)};
    }

private:
    Reader table_;
    std::uint32_t extension_type_;
};

/// Scripts, features and lookups are named by their indices. One that the table lacks is empty, or no_record.
class LayoutTable {
public:
    static LayoutTable of_gpos(Bytes bytes) { return {bytes, 9}; }
    static LayoutTable of_gsub(Bytes bytes) { return {bytes, 7}; }

    [[nodiscard]] Reader whole() const { return table_; }
    [[nodiscard]] std::uint32_t script_count() const { return scripts_.u16(0); }
    [[nodiscard]] std::uint32_t feature_count() const { return features_.u16(0); }
    [[nodiscard]] std::uint32_t lookup_count() const { return lookups_.u16(0); }

    /// For text of no script, or of one that the font doesn't list.
    [[nodiscard]] GLYPHCACHE_COLD std::uint32_t default_script() const {
        std::uint32_t index = find_script(make_tag("DFLT"));
        if (index == no_record) index = find_script(make_tag("dflt"));
        return index == no_record ? find_script(make_tag("latn")) : index;
    }

    /// From an ISO 15924 tag to one of OpenType's script tags, newest first.
    [[nodiscard]] GLYPHCACHE_COLD GLYPHCACHE_NOINLINE std::uint32_t script_for(Tag script) const {
        static constexpr Tag renamed[][2] = {
            {make_tag("Beng"), make_tag("bng2")}, {make_tag("Deva"), make_tag("dev2")},
            {make_tag("Gujr"), make_tag("gjr2")}, {make_tag("Guru"), make_tag("gur2")},
            {make_tag("Knda"), make_tag("knd2")}, {make_tag("Mlym"), make_tag("mlm2")},
            {make_tag("Orya"), make_tag("ory2")}, {make_tag("Taml"), make_tag("tml2")},
            {make_tag("Telu"), make_tag("tel2")}, {make_tag("Mymr"), make_tag("mym2")},
            {make_tag("Hira"), make_tag("kana")}, {make_tag("Laoo"), make_tag("lao ")},
            {make_tag("Yiii"), make_tag("yi  ")}, {make_tag("Nkoo"), make_tag("nko ")},
            {make_tag("Vaii"), make_tag("vai ")}, {make_tag("Zmth"), make_tag("math")}};
        std::uint32_t index = no_record;
        for (const auto& names : renamed) {
            if (names[0] != script) continue;
            if ((names[1] & 0xFF) == '2' && script != make_tag("Mymr")) index = find_script(names[1] + 1);
            if (index == no_record) index = find_script(names[1]);
        }
        return index == no_record ? find_script(script | 0x20000000U) : index;
    }

    /// A LangSys table: its required feature is at 2, the count of its others at 4, and those from 6 on. Some fonts
    /// list their default among the named languages.
    [[nodiscard]] GLYPHCACHE_COLD Reader default_language(std::uint32_t script_index) const {
        if (script_index == no_record) return {};
        const Reader script = linked_table(scripts_, 6 + script_index * 6);
        const std::uint32_t named =
            find_record(script.from(4), script.u16(2), 6, RecordKey::four_bytes, make_tag("dflt"));
        return linked_table(script, named == no_record ? 0 : 8 + named * 6);
    }

    [[nodiscard]] GLYPHCACHE_COLD Tag feature_tag(std::uint32_t index) const {
        return index < feature_count() ? features_.u32(2 + index * 6) : 0;
    }
    /// A Feature table: the count of its lookups is at 2, and those are from 4 on.
    [[nodiscard]] GLYPHCACHE_COLD Reader feature(std::uint32_t index) const {
        return index < feature_count() ? linked_table(features_, 6 + index * 6) : Reader();
    }
    [[nodiscard]] Lookup lookup(std::uint32_t index) const {
        return {index < lookup_count() ? linked_table(lookups_, 2 + index * 2) : Reader(), extension_type_};
    }

private:
    GLYPHCACHE_COLD LayoutTable(Bytes bytes, std::uint32_t extension_type)
        : table_(table_of_version_1(bytes)), scripts_(linked_table(table_, 4)), features_(linked_table(table_, 6)),
          lookups_(linked_table(table_, 8)), extension_type_(extension_type) {}

    [[nodiscard]] GLYPHCACHE_NOINLINE std::uint32_t find_script(Tag tag) const {
        return find_record(scripts_.from(2), script_count(), 6, RecordKey::four_bytes, tag);
    }

    Reader table_;
    Reader scripts_;
    Reader features_;
    Reader lookups_;
    std::uint32_t extension_type_;
};

/// How an instance of a variable font changes `GPOS`. It is abstract so that only a program that makes instances
/// compiles it; see font/varied_layout.hpp.
class LayoutVariations {
public:
    virtual ~LayoutVariations() = default;
    /// The whole font units that a VariationIndex table adds; 0 for any other Device table, or an empty one.
    virtual float delta(Reader device) = 0;
    /// The Feature table that this instance has in place of the usual one, or else that one.
    virtual Reader feature(std::uint32_t index, Reader usual) = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
