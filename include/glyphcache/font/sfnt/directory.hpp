// The faces of a file, and the tables of a face.
#pragma once

#include "signature.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail::sfnt {

GLYPHCACHE_COLD inline Error damaged_table(const char* tag, Fault fault) {
    return Error(Errc::damaged_font, "the font's '%s' table %s", tag, fault);
}

GLYPHCACHE_COLD inline Result<int> faces_in(Bytes bytes) {
    if (bytes.size() > limits::file_bytes)
        return Error(Errc::limit_exceeded, "a font of %zu bytes is past the limit of %zu", bytes.size(),
                     limits::file_bytes);
    const Reader file(bytes);
    if (is_face_signature(file.u32(0))) return 1;
    if (file.u32(0) != make_tag("ttcf")) return refuse_foreign_file(file);
    const std::uint64_t count = file.u32(8);
    if (count == 0 || !file.has(12, 4 * count))
        return Error(Errc::damaged_font, "the collection's list of faces is empty or cut short");
    return static_cast<int>(count);
}

class Directory {
public:
    GLYPHCACHE_COLD Result<void> open(Bytes bytes, int face) {
        const Result<int> faces = faces_in(bytes);
        if (!faces) return faces.error();
        if (face < 0 || face >= *faces)
            return Error(Errc::invalid_value, "the font has no face %d: its faces are 0 to %d", face, *faces - 1);
        file_ = Reader(bytes);
        const bool is_collection = file_.u32(0) == make_tag("ttcf");
        const Reader header = file_.from(is_collection ? file_.u32(12 + 4 * static_cast<std::uint64_t>(face)) : 0);
        records_ = header.part(12, std::uint64_t{record_bytes} * header.u16(4));
        if (records_.empty() || !is_face_signature(header.u32(0)))
            return Error(Errc::damaged_font, "the font's table directory is empty or cut short");

        names_cff_ = header.u32(0) == make_tag("OTTO");

        // Text would be wrong without these. Any other table that lies outside the file counts as absent.
        static constexpr char needed[][5] = {"head", "maxp", "hhea", "hmtx", "cmap", "loca", "glyf",
                                             "CFF ", "COLR", "CPAL", "CBLC", "CBDT", "GPOS", "kern"};
        for (const auto& tag : needed) {
            const Reader record = find(make_tag(tag));
            if (!record.empty() && contents(record).empty()) {
                return Error(
                    Errc::damaged_font,
                    "the font's '%s' table is cut short: it has %u bytes from byte %u, but the file ends at %zu", tag,
                    unsigned{record.u32(12)}, unsigned{record.u32(8)}, file_.size());
            }
        }
        return {};
    }

    /// Whether the outlines are those of 'CFF '. In a font that has 'glyf' too, the face's signature decides.
    [[nodiscard]] bool has_cff_outlines() const {
        return !table("CFF ").empty() && (names_cff_ || table("glyf").empty());
    }

    /// Empty if there is none.
    [[nodiscard]] GLYPHCACHE_COLD GLYPHCACHE_NOINLINE Reader table(Tag tag) const { return contents(find(tag)); }
    [[nodiscard]] GLYPHCACHE_COLD GLYPHCACHE_NOINLINE Reader table(const char (&tag)[5]) const {
        return table(make_tag(tag));
    }

private:
    static constexpr std::size_t record_bytes = 16;

    [[nodiscard]] GLYPHCACHE_COLD Reader find(Tag tag) const {
        for (std::size_t at = 0; at < records_.size(); at += record_bytes) {
            if (records_.u32(at) == tag && records_.u32(at + 12) != 0) return records_.part(at, record_bytes);
        }
        return {};
    }

    /// Some tools count the padding of the last table in its length, and then don't write it.
    [[nodiscard]] GLYPHCACHE_COLD Reader contents(Reader record) const {
        const Reader rest = file_.from(record.u32(8));
        const std::size_t length = record.u32(12);
        const bool lacks_padding = length % 4 == 0 && length > rest.size() && length - rest.size() < 4;
        return lacks_padding ? rest : rest.part(0, length);
    }

    Reader file_;
    Reader records_;
    bool names_cff_ = false;
};

} // namespace detail::sfnt
} // namespace v0
} // namespace glyphcache
