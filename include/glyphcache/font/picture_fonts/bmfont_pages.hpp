// Finds and decodes the pages of a BMFont that was loaded by its path.
#pragma once

#include "../../api/detail/image_loader.hpp"
#include "../../core/file.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Reads pages from the folder of the font's own file.
class BmFontPageReader final : public ImageLoader {
public:
    BmFontPageReader(TextView font_path, ImageDecoder decoder, const Allocator& allocator)
        : folder_(to_c_string(font_path, allocator)), decoder_(decoder) {
        while (!folder_.empty() && !is_separator(folder_.back())) folder_.pop_back();
    }

    GLYPHCACHE_COLD Result<void> load(const char* file, char32_t /*codepoint*/, Image& out) override {
        std::string_view name(file);
        // An absolute path is that of the machine on which the font was exported.
        const bool is_absolute = name.find_first_of("/\\") == 0 || (name.size() > 1 && name[1] == ':');
        if (is_absolute) name.remove_prefix(name.find_last_of("/\\:") + 1);
        Vector<char> path(folder_.allocator());
        path.append(folder_);
        for (const char c : name) path.push_back(c == '\\' ? '/' : c);
        Vector<std::uint8_t> bytes(folder_.allocator());
        GLYPHCACHE_TRY(read_file({path.data(), path.size()}, bytes));
        return decoder_(bytes, out);
    }

private:
    static bool is_separator(char c) {
#ifdef _WIN32
        if (c == '\\' || c == ':') return true;
#endif
        return c == '/';
    }

    Vector<char> folder_;
    ImageDecoder decoder_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
