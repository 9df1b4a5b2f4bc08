// One FreeType face in a library of its own, on our allocator: opening it, its tables, and its variations.
#pragma once

#include "options.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_MODULE_H
#include FT_MULTIPLE_MASTERS_H
#include FT_SFNT_NAMES_H
#include FT_TRUETYPE_IDS_H
#include FT_TRUETYPE_TABLES_H

#include <map>

namespace glyphcache {
inline namespace v0 {
namespace freetype_detail {

/// FT_Error_String is left out of most builds; this is the way that FreeType documents instead.
inline const char* describe_error(FT_Error error) {
    // clang-format off
#undef FTERRORS_H_
#define FT_ERROR_START_LIST switch (FT_ERROR_BASE(error)) {
#define FT_ERRORDEF(name, value, text) case value: return text;
#define FT_ERROR_END_LIST default: return "unknown error"; }
#include FT_ERRORS_H
    // clang-format on
}

/// By its bits, so that it holds under -ffast-math.
inline bool is_number(float value) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return (bits >> 23 & 0xFF) != 0xFF;
}

inline std::string spelling(Tag tag) {
    std::string letters;
    for (int shift = 24; shift >= 0; shift -= 8) {
        const auto letter = static_cast<char>(tag >> shift & 0x7F);
        letters += letter < ' ' ? '?' : letter;
    }
    return letters;
}

inline float from_16_16(FT_Fixed value) { return static_cast<float>(value) / 65536; }
inline FT_Fixed to_16_16(float value) {
    return value >= 32768 ? 0x7FFFFFFF : static_cast<FT_Fixed>(static_cast<double>(value) * 65536);
}
inline float from_26_6(FT_Pos value) { return static_cast<float>(value) / 64; }

/// A table's 16 bits at `offset`; 0 past its end.
inline std::uint32_t field(Bytes table, std::uint64_t offset) {
    if (offset + 2 > table.size()) return 0;
    return std::uint32_t{table.data()[offset]} << 8 | table.data()[offset + 1];
}
inline std::uint32_t long_field(Bytes table, std::uint64_t offset) {
    return field(table, offset) << 16 | field(table, offset + 2);
}

inline int strike_size(const FT_Bitmap_Size& strike) {
    const FT_Pos size = strike.y_ppem > 0 ? (strike.y_ppem + 32) / 64 : strike.height;
    return size > 0 ? static_cast<int>(size) : 1;
}

inline std::string utf8_of(const FT_SfntName& name) {
    std::u16string units;
    for (FT_UInt i = 0; i + 1 < name.string_len; i += 2)
        units += static_cast<char16_t>(name.string[i] << 8 | name.string[i + 1]);
    const TextView text(units);
    std::string out;
    for (std::size_t at = 0; at < text.size();) {
        const char32_t codepoint = text.next(at);
        const int trailing = codepoint < 0x80 ? 0 : codepoint < 0x800 ? 1 : codepoint < 0x10000 ? 2 : 3;
        out += static_cast<char>((trailing == 0 ? 0 : 0xFF80U >> trailing) | codepoint >> (6 * trailing));
        for (int i = trailing - 1; i >= 0; --i) out += static_cast<char>(0x80 | (codepoint >> (6 * i) & 0x3F));
    }
    return out;
}

class Face {
public:
    explicit Face(const Allocator& allocator) : allocator_(allocator) {}
    Face(const Face&) = delete;
    Face& operator=(const Face&) = delete;
    ~Face() {
        for (const auto& entry : tables_) allocator_.release(entry.second.data());
        if (library_) FT_Done_Library(library_);
    }

    /// `bytes` must outlive it. Given `ignore_sbix`, FreeType shows the outlines that such pictures would hide.
    /// The instance is left for vary() to choose.
    Result<void> open(Bytes bytes, int face_and_instance, bool ignore_sbix = false) {
        if (face_and_instance < 0) return Error(Errc::invalid_value, "a font file has no face %d", face_and_instance);
        const int index = face_and_instance & 0xFFFF;
        if (bytes.empty()) return Error(Errc::not_a_font, "the font file is empty");
        FT_Error error = FT_New_Library(&memory_, &library_);
        if (error != 0) return refusal(error);
        FT_Add_Default_Modules(library_);
        FT_Parameter parameter = {make_tag("isbx"), nullptr};
        FT_Open_Args arguments = {};
        arguments.flags = FT_OPEN_MEMORY | FT_OPEN_PARAMS;
        arguments.memory_base = bytes.data();
        arguments.memory_size = static_cast<FT_Long>(bytes.size());
        arguments.num_params = ignore_sbix ? 1 : 0;
        arguments.params = &parameter;
        error = FT_Open_Face(library_, &arguments, index, &face_);
        if (error == 0) return {};
        if (index > 0 && FT_Open_Face(library_, &arguments, 0, &face_) == 0 && index >= face_->num_faces)
            return Error(Errc::invalid_value, "there is no face %d: the file has %ld", index, face_->num_faces);
        return refusal(error);
    }

    [[nodiscard]] FT_Face get() const { return face_; }
    FT_Face operator->() const { return face_; }

    /// A copy, made once, since a web font's tables are not in its file as they stand.
    Bytes table(Tag tag) {
        if (const auto known = tables_.find(tag); known != tables_.end()) return known->second;
        FT_ULong size = 0;
        // The tags 0 and 1 ask FreeType for the whole file and for its directory.
        if (tag <= 1 || FT_Load_Sfnt_Table(face_, tag, 0, nullptr, &size) != 0 || size > limits::file_bytes) return {};
        View<FT_Byte>& copy = tables_[tag];
        copy = {static_cast<FT_Byte*>(allocator_.allocate(size)), size};
        if (FT_Load_Sfnt_Table(face_, tag, 0, copy.data(), &size) != 0) copy = copy.slice(0, 0);
        return copy;
    }

    /// A table that may be large: `file` from its start on if that holds it as it stands, and otherwise a copy.
    Bytes table_in(Bytes file, Tag tag) {
        const bool is_collection = long_field(file, 0) == make_tag("ttcf");
        const auto index = static_cast<std::uint64_t>(face_->face_index & 0xFFFF);
        const std::uint64_t header = is_collection ? long_field(file, 12 + 4 * index) : 0;
        const std::uint64_t count = long_field(file, header) == make_tag("OTTO") ? field(file, header + 4) : 0;
        for (std::uint64_t record = header + 12; record < header + 12 + 16 * count; record += 16) {
            const std::uint32_t start = long_field(file, record + 8);
            const std::uint32_t size = long_field(file, record + 12);
            // FreeType reads on past a table's stated end.
            if (long_field(file, record) == tag && size != 0 && std::uint64_t{start} + size <= file.size())
                return file.slice(start, file.size() - start);
        }
        return table(tag);
    }

    /// From the `name` table, in English if it has that; empty if the name is not there.
    [[nodiscard]] std::string name(FT_UInt id) const {
        std::string found;
        const FT_UInt count = FT_Get_Sfnt_Name_Count(face_);
        for (FT_UInt i = 0; i < count; ++i) {
            FT_SfntName name;
            if (FT_Get_Sfnt_Name(face_, i, &name) != 0 || name.name_id != id) continue;
            const bool windows = name.platform_id == TT_PLATFORM_MICROSOFT;
            if (windows && name.language_id == TT_MS_LANGID_ENGLISH_UNITED_STATES) return utf8_of(name);
            if (!found.empty()) continue;
            if (windows || name.platform_id == TT_PLATFORM_APPLE_UNICODE) {
                found = utf8_of(name);
            } else if (name.encoding_id == TT_MAC_ID_ROMAN) {
                for (const FT_Byte byte : Bytes(name.string, name.string_len))
                    found += byte < 0x80 ? static_cast<char>(byte) : '?';
            }
        }
        return found;
    }

    [[nodiscard]] FontChoices choices() const {
        FontChoices out;
        out.face_count = static_cast<int>(face_->num_faces);
        for (int i = 0; i < face_->num_fixed_sizes; ++i) out.strikes.push_back(strike_size(face_->available_sizes[i]));
        FT_MM_Var* variable = nullptr;
        if (!FT_HAS_MULTIPLE_MASTERS(face_) || FT_Get_MM_Var(face_, &variable) != 0) return out;
        for (const FT_Var_Axis& axis : View<FT_Var_Axis>(variable->axis, variable->num_axis)) {
            std::string label = name(axis.strid);
            if (label.empty() && axis.name) label = axis.name;
            out.axes.push_back({static_cast<Tag>(axis.tag), label, from_16_16(axis.minimum), from_16_16(axis.def),
                                from_16_16(axis.maximum)});
        }
        for (const auto& style : View<FT_Var_Named_Style>(variable->namedstyle, variable->num_namedstyles)) {
            NamedInstance instance{name(style.strid), {}};
            // FreeType 2.12 doesn't extend the sign of these to a long of 64 bits.
            for (std::size_t i = 0; i < out.axes.size(); ++i)
                instance.coordinates.push_back(
                    {out.axes[i].tag, from_16_16(static_cast<std::int32_t>(style.coords[i]))});
            out.instances.push_back(std::move(instance));
        }
        FT_Done_MM_Var(library_, variable);
        return out;
    }

    /// Moves to the instance and the axes that the options ask for. The result is empty if they ask for none.
    Result<NamedInstance> vary(const FreeTypeOptions& options) {
        const auto number = static_cast<std::size_t>(options.face() >> 16);
        if (options.instance().empty() && number == 0 && options.axes().empty()) return NamedInstance();
        const FontChoices offered = choices();
        Result<NamedInstance> place = starting_place(offered, options.instance(), number);
        GLYPHCACHE_TRY(place);
        for (const Variation& wanted : options.axes()) GLYPHCACHE_TRY(set_axis(offered, wanted, place->coordinates));
        std::vector<FT_Fixed> coordinates;
        for (const Variation& variation : place->coordinates) coordinates.push_back(to_16_16(variation.value));
        const FT_Error error =
            FT_Set_Var_Design_Coordinates(face_, static_cast<FT_UInt>(coordinates.size()), coordinates.data());
        if (error != 0) return refusal(error);
        return place;
    }

private:
    static Error refusal(FT_Error error) {
        const int cause = FT_ERROR_BASE(error);
        const Errc code = cause == FT_Err_Unknown_File_Format     ? Errc::not_a_font
                          : cause == FT_Err_Unimplemented_Feature ? Errc::unsupported_format
                          : cause == FT_Err_Out_Of_Memory         ? Errc::limit_exceeded
                                                                  : Errc::damaged_font;
        return {code, "FreeType cannot read the font: %s", describe_error(error)};
    }

    /// Instances are numbered from 1. A name counts before a number.
    static Result<NamedInstance> starting_place(const FontChoices& offered, std::string_view instance,
                                                std::size_t number) {
        if (instance.empty() && number > offered.instances.size()) {
            return Error(Errc::invalid_value, "the face index names instance %zu, but the font has %zu", number,
                         offered.instances.size());
        }
        if (instance.empty() && number != 0) return offered.instances[number - 1];
        NamedInstance defaults;
        for (const FontAxis& axis : offered.axes) defaults.coordinates.push_back({axis.tag, axis.default_value});
        if (instance.empty()) return defaults;
        std::string names;
        for (const NamedInstance& known : offered.instances) {
            if (known.name == instance) return known;
            names += (names.empty() ? "" : ", ") + known.name;
        }
        return Error(Errc::invalid_value, "the font has no instance named \"%.80s\"; it has %s",
                     std::string(instance).c_str(), names.empty() ? "none" : names.c_str());
    }

    static Result<void> set_axis(const FontChoices& offered, Variation wanted, std::vector<Variation>& place) {
        if (!is_number(wanted.value))
            return Error(Errc::invalid_value, "the value of axis '%s' is not a finite number",
                         spelling(wanted.axis).c_str());
        std::string tags;
        bool found = false;
        for (std::size_t i = 0; i < place.size(); ++i) {
            const FontAxis& axis = offered.axes[i];
            tags += (tags.empty() ? "" : ", ") + spelling(axis.tag);
            if (axis.tag != wanted.axis) continue;
            found = true;
            place[i].value = wanted.value < axis.lowest    ? axis.lowest
                             : wanted.value > axis.highest ? axis.highest
                                                           : wanted.value;
        }
        if (found) return {};
        return Error(Errc::invalid_value, "the font has no axis '%s'; it has %s", spelling(wanted.axis).c_str(),
                     tags.empty() ? "none" : tags.c_str());
    }

    /// Our allocator never fails, so what only a damaged font would ask for is refused here.
    static void* allocate(FT_Memory memory, long size) {
        if (size < 0 || static_cast<std::size_t>(size) > limits::file_bytes) return nullptr;
        return static_cast<const Allocator*>(memory->user)->allocate(static_cast<std::size_t>(size));
    }
    static void release(FT_Memory memory, void* block) { static_cast<const Allocator*>(memory->user)->release(block); }
    static void* reallocate(FT_Memory memory, long old_size, long size, void* block) {
        void* moved = allocate(memory, size);
        if (!moved || !block) return moved;
        std::memcpy(moved, block, static_cast<std::size_t>(old_size < size ? old_size : size));
        release(memory, block);
        return moved;
    }

    Allocator allocator_;
    FT_MemoryRec_ memory_ = {&allocator_, allocate, release, reallocate};
    FT_Library library_ = nullptr;
    FT_Face face_ = nullptr; // the library owns it
    std::map<Tag, View<FT_Byte>> tables_;
};

} // namespace freetype_detail
} // namespace v0
} // namespace glyphcache
