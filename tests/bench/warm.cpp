// Drawing and measuring cached text, against Dear ImGui. Times are for one character.
#include "corpus.hpp"
#include "harness.hpp"

#ifdef GLYPHCACHE_HAS_IMGUI
#include <imgui.h>
#endif

namespace bench {
namespace {

constexpr float em = 16;

gc::Point place_of(std::size_t index) {
    return {10 + 200 * static_cast<float>(index % 8), 10 + 20 * static_cast<float>(index >> 3)};
}

#ifdef GLYPHCACHE_HAS_IMGUI
/// A context with an open frame, whose atlas takes glyphs on demand.
class Peer {
public:
    explicit Peer(Stage& stage, const std::string& path) {
        // Its size is the height from ascender to descender, not the em.
        const gc::FontMetrics metrics = must(stage.cache.fonts().metrics(stage.font, em));
        size_ = metrics.ascent + metrics.descent;
        ImGui::CreateContext();
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.DisplaySize = {4096, 4096};
        io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
        font_ = io.Fonts->AddFontFromFileTTF(path.c_str(), size_);
        ImGui::NewFrame();
    }
    Peer(const Peer&) = delete;
    Peer& operator=(const Peer&) = delete;
    ~Peer() {
        ImGui::EndFrame();
        ImGui::DestroyContext();
    }

    void add_drawing(const Frames& frames, std::vector<Sample>& samples) const {
        samples.push_back(timed(characters_in(frames), [this, &frames] {
            ImDrawList& list = *ImGui::GetForegroundDrawList();
            for (const auto& frame : frames) {
                list._ResetForNewFrame();
                list.PushTexture(ImGui::GetIO().Fonts->TexRef);
                list.PushClipRectFullScreen();
                for (std::size_t i = 0; i < frame.size(); ++i) {
                    list.AddText(font_, size_, {place_of(i).x, place_of(i).y}, IM_COL32_WHITE, frame[i].data(),
                                 frame[i].data() + frame[i].size());
                }
                consume(list.VtxBuffer.Data);
            }
        }));
    }

    void add_measuring(const Frames& frames, std::vector<Sample>& samples) const {
        samples.push_back(timed(characters_in(frames), [this, &frames] {
            for (const auto& frame : frames) {
                const ImVec2 size =
                    font_->CalcTextSizeA(size_, FLT_MAX, 0, frame[0].data(), frame[0].data() + frame[0].size());
                consume(&size);
            }
        }));
    }

private:
    ImFont* font_;
    float size_;
};
#else
struct Peer {
    Peer(Stage& /*stage*/, const std::string& /*path*/) {}
    void add_drawing(const Frames& /*frames*/, std::vector<Sample>& /*samples*/) const {}
    void add_measuring(const Frames& /*frames*/, std::vector<Sample>& /*samples*/) const {}
};
#endif

template <class BatchType> Timing drawing(const std::string& path, const Frames& frames) {
    Stage stage(path);
    BatchType batch;
    std::vector<Sample> samples{timed(characters_in(frames), [&] {
        const gc::Style style(stage.font, em);
        for (const auto& frame : frames) {
            batch.clear();
            for (std::size_t i = 0; i < frame.size(); ++i) {
                const gc::Result<gc::DrawReport> drawn = gc::draw(stage.cache, batch, frame[i], place_of(i), style);
                if (!drawn || !drawn->complete()) std::abort();
            }
            consume(&batch);
            stage.end_frame();
        }
    })};
    const Peer peer(stage, path);
    peer.add_drawing(frames, samples);
    return Timing(samples);
}

Timing measuring(const std::string& path, const Frames& frames) {
    Stage stage(path);
    std::vector<Sample> samples{timed(characters_in(frames), [&] {
        for (const auto& frame : frames) {
            const gc::TextMetrics metrics = must(gc::measure(stage.cache.fonts(), frame[0], gc::Style(stage.font, em)));
            consume(&metrics);
        }
    })};
    const Peer peer(stage, path);
    peer.add_measuring(frames, samples);
    return Timing(samples);
}

} // namespace

Timing hud() { return drawing<gc::Batch>(test::dejavu_sans(), hud_frames()); }
Timing page() { return drawing<gc::Batch>(test::dejavu_sans(), latin_pages()); }
Timing cjk() { return drawing<gc::Batch>(test::noto_cjk(), cjk_pages()); }
Timing instances() { return drawing<gc::InstanceBatch>(test::dejavu_sans(), latin_pages()); }
Timing measure_latin() { return measuring(test::dejavu_sans(), latin_pages()); }
Timing measure_cjk() { return measuring(test::noto_cjk(), cjk_pages()); }

/// Each frame sets the same string again, as code that doesn't track changes would.
Timing retained() {
    const Frames frames = latin_pages();
    Stage stage(test::dejavu_sans());
    std::vector<gc::Text> texts;
    for (const auto& frame : frames) texts.emplace_back(frame[0], gc::Style(stage.font, em));
    std::vector<Sample> samples{timed(characters_in(frames), [&] {
        for (std::size_t i = 0; i < texts.size(); ++i) {
            texts[i].set_text(frames[i][0]);
            if (!must(texts[i].update(stage.cache, place_of(0))).complete()) std::abort();
            consume(&texts[i].batch());
            stage.end_frame();
        }
    })};
    const Peer peer(stage, test::dejavu_sans());
    peer.add_drawing(frames, samples);
    return Timing(samples);
}

} // namespace bench
