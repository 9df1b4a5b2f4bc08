// Draws the pictures of the README and the docs: demo FONT_DIR OUT_DIR
#include "demo/figures.hpp"
#include "demo/poster.hpp"

#include <filesystem>

static void draw_all(const std::string& font_folder, const std::string& out) {
    Studio studio(font_folder);
    std::filesystem::create_directories(std::filesystem::u8path(out));
    const auto save = [&](const char* name, Picture picture) {
        std::string path = out + "/" + name;
        save_png(path, picture.view());
        return path;
    };
    std::printf("The picture:  %s\n", save("demo.png", poster::draw(studio)).c_str());
    std::printf("Its atlas:    %s\n", save("atlas.png", poster::draw_atlas(studio)).c_str());

    save("text-bounds.png", figures::bounds(studio));
    save("text-wrapping.png", figures::wrapping(studio));
    save("text-spans.png", figures::spans(studio));
    save("text-editing.png", figures::editing(studio));
    save("text-hiding.png", figures::hiding(studio));
    save("effects-kinds.png", figures::effects(studio));
    save("effects-hollow.png", figures::hollow(studio));
    save("effects-spread.png", figures::spread(studio));
    save("effects-crispness.png", figures::crispness(studio));
    save("text-looks.png", figures::looks(studio));
    std::printf("The figures:  %s/text-*.png and effects-*.png\n", out.c_str());
}

int main(int argc, char** argv) {
    use_utf8(argc, argv);
    try {
        if (argc != 3)
            throw std::runtime_error("usage: demo FONT_DIR OUT_DIR, where FONT_DIR is like /usr/share/fonts");
        draw_all(argv[1], argv[2]);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
