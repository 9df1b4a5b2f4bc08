// Any batch as one instance for each quad, which a strip of four vertices draws with no indices.
#pragma once

#include "clip_space.hpp"
#include "shading.hpp"

#include <cstddef>

namespace glyphcache {
inline namespace v0 {
namespace backend_detail {

/// Each has a vertex shader.
enum class QuadForm : std::uint8_t { corners, field_corners, box };
inline constexpr std::size_t quad_forms = 3;

/// Four numbers: floats, or normalised bytes or 16-bit words.
enum class AttributeType : std::uint8_t { floats, bytes, words };

struct Attribute {
    AttributeType type = AttributeType::floats;
    std::uint32_t offset = 0;
};

struct QuadLayout {
    static constexpr std::uint32_t most_attributes = 9;

    explicit QuadLayout(QuadForm form) {
        if (form == QuadForm::box) {
            stride = sizeof(Instance);
            add(AttributeType::floats, offsetof(Instance, box));
            add(AttributeType::floats, offsetof(Instance, uv));
            add(AttributeType::bytes, offsetof(Instance, colour));
            return;
        }
        // A FieldVertex begins as a Vertex does: with a position and a UV, which are one attribute.
        const std::size_t vertex = form == QuadForm::corners ? sizeof(Vertex) : sizeof(FieldVertex);
        stride = static_cast<std::uint32_t>(4 * vertex);
        for (std::size_t i = 0; i < 4; ++i) add(AttributeType::floats, i * vertex);
        for (std::size_t i = 0; i < 4; ++i) add(AttributeType::bytes, i * vertex + offsetof(Vertex, colour));
        if (form == QuadForm::field_corners) add(AttributeType::words, offsetof(FieldVertex, shading));
    }

    Attribute attributes[most_attributes];
    std::uint32_t count = 0;
    std::uint32_t stride = 0;

private:
    void add(AttributeType type, std::size_t offset) {
        attributes[count++] = {type, static_cast<std::uint32_t>(offset)};
    }
};

/// Borrowed from a batch.
class QuadStream {
public:
    explicit QuadStream(const Batch& batch) : QuadStream(QuadForm::corners, batch.vertices(), batch.runs()) {}
    explicit QuadStream(const InstanceBatch& batch) : QuadStream(QuadForm::box, batch.instances(), batch.runs()) {}
    explicit QuadStream(const FieldBatch& batch)
        : QuadStream(QuadForm::field_corners, batch.vertices(), batch.runs()) {}

    [[nodiscard]] QuadForm form() const { return form_; }
    [[nodiscard]] Bytes bytes() const { return bytes_; }
    [[nodiscard]] View<const Run> runs() const { return runs_; }

private:
    template <class T>
    QuadStream(QuadForm form, View<const T> items, View<const Run> runs)
        : form_(form), bytes_(reinterpret_cast<const std::uint8_t*>(items.data()), items.size() * sizeof(T)),
          runs_(runs) {}

    QuadForm form_;
    Bytes bytes_;
    View<const Run> runs_;
};

/// What the shaders need for one run, in the order in which they declare it.
struct RunConstants {
    RunConstants(const Matrix& matrix, const Run& run, bool is_srgb_texture, bool is_srgb_target)
        : transform(matrix),
          kind(run.format, is_srgb_texture, is_srgb_target), page_size{static_cast<float>(run.texture_size.width),
                                                                       static_cast<float>(run.texture_size.height)} {}

    Matrix transform;
    Shading kind;
    Point page_size;
};

/// Part of a vertex shader, in the language of shading_source. From the attributes `a0` to `a7` and the float `index`
/// of the vertex in its strip, it works out `corner`, which is a position and a UV, and `colour`. BOX names that form.
/// The strip visits corners 1, 2, 0 and 3, so that its diagonal is that of a Batch's indices.
inline constexpr char corner_source[] = R"(
    vec4 pick = max(1.0 - abs(vec4(2.0, 0.0, 1.0, 3.0) - index), 0.0);
#ifdef BOX
    vec4 side = pick.yzyz + pick.zwzw;
    vec4 corner = vec4(a0.xy, a1.xy) * (1.0 - side) + vec4(a0.zw, a1.zw) * side;
    vec4 colour = a2;
#else
    vec4 corner = a0 * pick.x + a1 * pick.y + a2 * pick.z + a3 * pick.w;
    vec4 colour = a4 * pick.x + a5 * pick.y + a6 * pick.z + a7 * pick.w;
#endif
)";

} // namespace backend_detail
} // namespace v0
} // namespace glyphcache
