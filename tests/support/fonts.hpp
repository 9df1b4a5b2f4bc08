// Where the tests find the packaged fonts.
#pragma once

#include "give_up.hpp"

#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

namespace test {

/// A path below the system's font folder, or below $GLYPHCACHE_FONT_DIR if that is set.
inline std::string font_path(const std::string& relative) {
    const char* folder = std::getenv("GLYPHCACHE_FONT_DIR");
    return std::string(folder ? folder : "/usr/share/fonts") + "/" + relative;
}

inline std::string dejavu_sans() { return font_path("truetype/dejavu/DejaVuSans.ttf"); }
inline std::string dejavu_serif() { return font_path("truetype/dejavu/DejaVuSerif.ttf"); }
inline std::string roboto() { return font_path("truetype/roboto/unhinted/RobotoTTF/Roboto-Regular.ttf"); }
inline std::string open_sans() { return font_path("truetype/open-sans/OpenSans-Regular.ttf"); }
inline std::string inter_variable() { return font_path("truetype/inter-vf/Inter.var.ttf"); }
inline std::string free_sans() { return font_path("truetype/freefont/FreeSans.ttf"); }
inline std::string jetbrains_mono() { return font_path("truetype/jetbrains-mono/JetBrainsMono-Regular.ttf"); }
inline std::string cantarell() { return font_path("opentype/cantarell/Cantarell-Regular.otf"); }
inline std::string noto_cjk() { return font_path("opentype/noto/NotoSansCJK-Regular.ttc"); }
inline std::string noto_emoji() { return font_path("truetype/noto/NotoColorEmoji.ttf"); }
/// A regular face of fonts-noto-core, such as noto("SansArabic").
inline std::string noto(const std::string& name) { return font_path("truetype/noto/Noto" + name + "-Regular.ttf"); }

/// Ends the run if the file is missing, so that no test passes on an absent font.
inline std::vector<std::uint8_t> read_bytes(const std::string& path) {
    std::ifstream file(path, std::ios::binary | std::ios::ate);
    if (!file) give_up("cannot open " + path + ": tools/dev test installs the fonts that the tests need");
    std::vector<std::uint8_t> bytes(static_cast<std::size_t>(file.tellg()));
    file.seekg(0).read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    return bytes;
}

} // namespace test
