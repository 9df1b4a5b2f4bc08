// Finds and decodes the page files of a BMFont that was loaded by its path.
#pragma once

#include "../../api/detail/image_loader.hpp"
#include "../../core/file.hpp"
#include "../../core/reader.hpp"

#include <initializer_list>

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Keeps the pixels that a font's files decode to in proportion to their bytes.
class DecodingAllowance {
public:
    explicit DecodingAllowance(const Allocator& allocator) : seen_(allocator) {}

    /// Call it before decoding `file`.
    GLYPHCACHE_COLD Result<void> spend(Bytes file) {
        if (is_new(file)) bytes_ += file.size();
        const std::uint64_t allowed =
            greater<std::uint64_t>(limits::small_file_pixels, bytes_ * limits::pixels_per_file_byte);
        const std::uint64_t pixels = most_pixels(Reader(file));
        if (pixels > allowed - pixels_) {
            return Error(Errc::limit_exceeded,
                         "the font's pages hold too many pixels for files of their size: the "
                         "limit is %zu, or %zu to a byte",
                         limits::small_file_pixels, limits::pixels_per_file_byte);
        }
        pixels_ += pixels;
        return {};
    }

private:
    /// A PNG states its size. Of the other usual formats, TGA packs best, with 128 pixels in two bytes.
    static std::uint64_t most_pixels(Reader file) {
        const bool is_png = file.u32(0) == 0x89504E47 && file.u32(12) == 0x49484452;
        return is_png ? std::uint64_t{file.u32(16)} * file.u32(20) : std::uint64_t{64} * file.size();
    }

    /// One file can be reached by many names, and its bytes count only once.
    bool is_new(Bytes file) {
        std::uint64_t hash = 0;
        for (const std::uint8_t byte : file) hash = (hash ^ byte) * 0x100000001B3ULL + 1;
        for (const std::uint64_t seen : seen_) {
            if (seen == hash) return false;
        }
        seen_.push_back(hash);
        return true;
    }

    Vector<std::uint64_t> seen_;
    std::uint64_t bytes_ = 0;
    std::uint64_t pixels_ = 0;
};

/// Reads pages from the folder of the font's own file.
class BmFontPageReader final : public ImageLoader {
public:
    BmFontPageReader(TextView font_path, ImageDecoder decoder, const Allocator& allocator)
        : font_path_(to_c_string(font_path, allocator)), decoder_(decoder), allowance_(allocator) {
        const std::string_view path(font_path_.data(), font_path_.size() - 1);
        folder_ = path.substr(0, path.find_last_of(separators) + 1);
        font_stem_ = stem_of(path.substr(folder_.size()));
    }

    GLYPHCACHE_COLD Result<void> load(const char* file, char32_t number, Image& out) override {
        const std::string_view written(file);
        const std::string_view name = written.substr(written.find_last_of("/\\:") + 1);
        // An absolute path is that of the machine on which the font was exported.
        const bool is_absolute = written.find_first_of("/\\") == 0 || (written.size() > 1 && written[1] == ':');
        Vector<std::uint8_t> bytes(font_path_.allocator());
        const Result<void> as_written = read({is_absolute ? name : written}, bytes);
        if (!as_written && !(as_written.error().code() == Errc::file_unreadable && read_moved(name, number, bytes)))
            return as_written;
        GLYPHCACHE_TRY(allowance_.spend(bytes));
        return decoder_(bytes, out);
    }

    /// A page past a limit is the font's fault, as a glyph past one is, and no failure of the program's.
    [[nodiscard]] Errc code_for(const Error& failure) const override {
        return failure.code() == Errc::limit_exceeded ? Errc::damaged_glyph : Errc::image_failed;
    }

private:
#ifdef _WIN32
    static constexpr const char* separators = "/\\:";
#else
    static constexpr const char* separators = "/";
#endif

    static std::string_view stem_of(std::string_view name) { return name.substr(0, name.rfind('.')); }

    /// People move, convert and rename a font's files, and leave the names inside it as they were.
    GLYPHCACHE_COLD bool read_moved(std::string_view name, char32_t number, Vector<std::uint8_t>& bytes) const {
        Vector<char> lowered(font_path_.allocator());
        for (const char c : name) lowered.push_back(c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c);
        const std::string_view stem = stem_of(name);
        if (read({name}, bytes) || read({{lowered.data(), lowered.size()}}, bytes) || read({stem, ".png"}, bytes))
            return true;
        // BMFont names pages after the font, with "_0" and so on. Other exporters leave that off an only page.
        char numbered[16];
        std::snprintf(numbered, sizeof numbered, "_%u", number == only_page ? 0U : static_cast<unsigned>(number));
        for (const std::string_view extension : {name.substr(stem.size()), std::string_view(".png")}) {
            if (number == only_page && read({font_stem_, extension}, bytes)) return true;
            if (read({font_stem_, numbered, extension}, bytes)) return true;
        }
        return false;
    }

    /// The file in the font's folder whose name is these parts in a row.
    GLYPHCACHE_COLD Result<void> read(std::initializer_list<std::string_view> parts,
                                      Vector<std::uint8_t>& bytes) const {
        Vector<char> path(font_path_.allocator());
        path.append({folder_.data(), folder_.size()});
        for (const std::string_view part : parts) {
            for (const char c : part) path.push_back(c == '\\' ? '/' : c);
        }
        return read_file({path.data(), path.size()}, bytes);
    }

    Vector<char> font_path_;
    std::string_view folder_;    // of font_path_, with its last separator
    std::string_view font_stem_; // the rest, without its extension
    ImageDecoder decoder_;
    DecodingAllowance allowance_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
