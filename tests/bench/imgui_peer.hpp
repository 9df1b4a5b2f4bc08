// Dear ImGui doing a row's job. Where it is not installed, each sample is empty.
#pragma once

#include "job.hpp"

#ifdef GLYPHCACHE_HAS_IMGUI
#include <imgui.h>
#endif

namespace bench {

/// What both sides read from a glyph that they have looked up.
struct Looked {
    gc::Box box;
    gc::Box uv;
    float advance;
};

#ifdef GLYPHCACHE_HAS_IMGUI
/// A context with an open frame, whose atlas takes glyphs on demand.
class ImGuiPeer {
public:
    ImGuiPeer(Stage& stage, const std::string& path) {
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
    ImGuiPeer(const ImGuiPeer&) = delete;
    ImGuiPeer& operator=(const ImGuiPeer&) = delete;
    ~ImGuiPeer() {
        ImGui::EndFrame();
        ImGui::DestroyContext();
    }

    /// A clip is its fine one, which trims quads as ours does.
    [[nodiscard]] Sample drawing(const Job& job) const {
        return each_item(job, [this, &job](ImDrawList& list, const Item& item, std::size_t) {
            const ImVec4 clip{item.clip.left, item.clip.top, item.clip.right, item.clip.bottom};
            list.AddText(font_, size_, {item.origin.x, item.origin.y}, IM_COL32_WHITE, item.text.data(),
                         item.text.data() + item.text.size(), job.wrap, job.clipped ? &clip : nullptr);
        });
    }

    /// It has no spans, so each is drawn, and measured to find where the next begins. A line ends only with a span.
    [[nodiscard]] Sample drawing(const Job& job, const std::vector<std::vector<gc::Span>>& spans) const {
        std::vector<ImU32> colours;
        for (const auto& of_text : spans) {
            for (const gc::Span& span : of_text) {
                const gc::Colour colour = span.style.colour();
                colours.push_back(IM_COL32(colour.r, colour.g, colour.b, colour.a));
            }
        }
        return each_item(job, [this, &spans, colours, next = std::size_t{0}](ImDrawList& list, const Item& item,
                                                                             std::size_t index) mutable {
            if (index == 0) next = 0;
            ImVec2 pen{item.origin.x, item.origin.y};
            for (const gc::Span& span : spans[index]) {
                const char* const begin = item.text.data() + span.begin;
                const char* const end = item.text.data() + span.end;
                list.AddText(font_, size_, pen, colours[next++], begin, end);
                if (end[-1] == '\n')
                    pen = {item.origin.x, pen.y + size_};
                else
                    pen.x += font_->CalcTextSizeA(size_, FLT_MAX, 0, begin, end).x;
            }
        });
    }

    [[nodiscard]] Sample measuring(const Job& job) const {
        return each_item(job, [this](ImDrawList&, const Item& item, std::size_t) {
            const ImVec2 size =
                font_->CalcTextSizeA(size_, FLT_MAX, 0, item.text.data(), item.text.data() + item.text.size());
            consume(&size);
        });
    }

    [[nodiscard]] Sample looking_up(const Job& job, const std::vector<std::u32string>& texts, Looked* results) const {
        return each_item(job, [this, &texts, results](ImDrawList&, const Item&, std::size_t index) {
            Looked* result = results;
            for (const char32_t codepoint : texts[index]) {
                const ImFontGlyph& glyph = *font_->GetFontBaked(size_)->FindGlyph(static_cast<ImWchar>(codepoint));
                *result++ = {
                    {glyph.X0, glyph.Y0, glyph.X1, glyph.Y1}, {glyph.U0, glyph.V0, glyph.U1, glyph.V1}, glyph.AdvanceX};
            }
            consume(results);
        });
    }

private:
    template <class DrawFn> static Sample each_item(const Job& job, DrawFn draw) {
        return timed(job.units, [&job, draw]() mutable {
            ImDrawList& list = *ImGui::GetForegroundDrawList();
            std::size_t index = 0;
            for (const auto& frame : job.frames) {
                list._ResetForNewFrame();
                list.PushTexture(ImGui::GetIO().Fonts->TexRef);
                list.PushClipRectFullScreen();
                for (const Item& item : frame) draw(list, item, index++);
                consume(list.VtxBuffer.Data);
            }
        });
    }

    ImFont* font_;
    float size_;
};
#else
struct ImGuiPeer {
    ImGuiPeer(Stage& /*stage*/, const std::string& /*path*/) {}
    template <class... Any> Sample drawing(const Any&... /*job*/) const { return {}; }
    template <class... Any> Sample measuring(const Any&... /*job*/) const { return {}; }
    template <class... Any> Sample looking_up(const Any&... /*job*/) const { return {}; }
};
#endif

} // namespace bench
