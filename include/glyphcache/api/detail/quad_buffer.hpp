// The memory of a batch.
#pragma once

#include "../vertex.hpp"

#include <atomic>

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Its value is the bytes of one quad.
enum class Form : std::size_t {
    instance = sizeof(Instance),
    indexed = 4 * sizeof(Vertex),
    field = 4 * sizeof(FieldVertex),
    triangles = 6 * sizeof(Vertex)
};

/// What the quads of one run share.
struct Texture {
    PageId page = 0;
    PixelFormat format = PixelFormat::rgba8;
    Size size;

    static Texture of(const Run& run) { return {run.page, run.format, run.texture_size}; }
    bool operator==(const Texture& other) const {
        return page == other.page && format == other.format && size == other.size;
    }
};

GLYPHCACHE_NOINLINE inline void write_field_quad(std::uint8_t* out, Box box, Box uv, Colour colour,
                                                 FieldShading shading) {
    auto* const vertex = reinterpret_cast<FieldVertex*>(out);
    vertex[0] = {{box.left, box.top}, {uv.left, uv.top}, colour, shading};
    vertex[1] = {{box.right, box.top}, {uv.right, uv.top}, colour, shading};
    vertex[2] = {{box.right, box.bottom}, {uv.right, uv.bottom}, colour, shading};
    vertex[3] = {{box.left, box.bottom}, {uv.left, uv.bottom}, colour, shading};
}

/// The scalar twin of the kernels in draw/quad_writer.hpp.
GLYPHCACHE_INLINE void write_quad(Form form, std::uint8_t* out, const Box& box, const Box& uv, Colour colour) {
    if (form == Form::instance) {
        new (out) Instance{box, uv, colour};
        return;
    }
    if (GLYPHCACHE_UNLIKELY(form == Form::field)) return write_field_quad(out, box, uv, colour, {});
    const Vertex top_left{{box.left, box.top}, {uv.left, uv.top}, colour};
    const Vertex bottom_right{{box.right, box.bottom}, {uv.right, uv.bottom}, colour};
    auto* vertex = reinterpret_cast<Vertex*>(out);
    *vertex++ = top_left;
    *vertex++ = {{box.right, box.top}, {uv.right, uv.top}, colour};
    *vertex++ = bottom_right;
    if (form == Form::triangles) {
        *vertex++ = top_left;
        *vertex++ = bottom_right;
    }
    *vertex = {{box.left, box.bottom}, {uv.left, uv.bottom}, colour};
}

/// Whether a sink has a form for CornerQuad. The braces keep a generic lambda from being taken for one.
template <class Sink, class = void> inline constexpr bool takes_corners = false;
template <class Sink>
inline constexpr bool
    takes_corners<Sink, std::void_t<decltype(std::declval<Sink&>()({std::declval<const CornerQuad&>()}))>> = true;

class RunMerger;

/// Quads are added in *layers*, such as all the outlines of one text. Within a layer, the pages may be drawn in any
/// order. When the buffer is next read it *settles*: quads move up to earlier runs of their pages, as far as they can
/// without passing a layer that theirs overlaps. What has settled never moves again.
class QuadBuffer {
public:
    QuadBuffer(Form form, const Allocator& allocator);
    /// Both leave `other` empty and usable, so that a batch can be sent to another thread and drawn into again.
    QuadBuffer(QuadBuffer&& other) noexcept;
    QuadBuffer& operator=(QuadBuffer&& other) noexcept;
    ~QuadBuffer();

    [[nodiscard]] Form form() const { return form_; }
    [[nodiscard]] std::size_t size() const { return size_; }

    /// Several threads may read one buffer at once, so the first of them settles it while the others wait.
    const QuadBuffer& settled() const {
        if (GLYPHCACHE_UNLIKELY(order_.load(std::memory_order_acquire) != Order::settled)) settle();
        return *this;
    }

    // These are for a settled buffer.
    [[nodiscard]] const std::uint8_t* bytes() const { return bytes_.data(); }
    [[nodiscard]] View<const Run> runs() const { return runs_; }
    [[nodiscard]] View<const std::uint32_t> indices() const { return {indices_.data(), 6 * size_}; }
    [[nodiscard]] bool same_as(const QuadBuffer& other) const;

    template <Form F> [[nodiscard]] GLYPHCACHE_INLINE Quad quad(const Run& run, std::size_t index) const {
        const std::uint8_t* at = bytes() + index * static_cast<std::size_t>(F);
        if constexpr (F == Form::instance) {
            const auto& instance = *reinterpret_cast<const Instance*>(at);
            return {run.page, run.format, run.texture_size, instance.box, instance.uv, instance.colour};
        } else {
            using Corner = std::conditional_t<F == Form::field, FieldVertex, Vertex>;
            const Corner& a = reinterpret_cast<const Corner*>(at)[0];
            const Corner& b = reinterpret_cast<const Corner*>(at)[2];
            return {run.page,
                    run.format,
                    run.texture_size,
                    {a.position.x, a.position.y, b.position.x, b.position.y},
                    {a.uv.x, a.uv.y, b.uv.x, b.uv.y},
                    a.colour};
        }
    }
    [[nodiscard]] GLYPHCACHE_INLINE Quad quad(const Run& run, std::size_t index) const {
        return form_ == Form::instance  ? quad<Form::instance>(run, index)
               : form_ == Form::indexed ? quad<Form::indexed>(run, index)
               : form_ == Form::field   ? quad<Form::field>(run, index)
                                        : quad<Form::triangles>(run, index);
    }

    /// False once a quad has been added that only its four corners describe.
    [[nodiscard]] bool is_upright() const { return is_upright_; }
    void note_corners() { is_upright_ = false; }

    [[nodiscard]] CornerQuad corners(const Run& run, std::size_t index) const;

    /// Gives each of the last `quads` that were added the colours `change(colour, format)`.
    template <class ChangeFn> void recolour_last(std::size_t quads, ChangeFn change) {
        const std::size_t step = form_ == Form::instance ? sizeof(Instance) : vertex_stride();
        const std::size_t offset = form_ == Form::instance ? offsetof(Instance, colour) : offsetof(Vertex, colour);
        std::size_t end = size_;
        for (const Run* run = runs_.end(); end > size_ - quads;) {
            const std::size_t first = greater((--run)->first, size_ - quads);
            for (std::size_t at = first * stride() + offset; at < end * stride(); at += step) {
                auto& colour = *reinterpret_cast<Colour*>(&bytes_[at]);
                colour = change(colour, run->format);
            }
            end = first;
        }
    }

    void begin_layer() {
        layer_first_ = size_;
        keeps_order_ = false;
        ++layers_;
        if (GLYPHCACHE_UNLIKELY(order_.load(std::memory_order_relaxed) != Order::settled)) note_layer();
    }
    /// Until the next layer, quads stay just where they are added, and no later quad passes them.
    void keep_order() {
        settled();
        keeps_order_ = true;
        layers_ = 2;
    }

    /// Room for so many more quads, of which commit() then takes those that were written.
    std::uint8_t* reserve(std::size_t quads) {
        // The quads of a long text can take more bytes than a 32-bit size_t counts.
        const std::uint64_t bytes = (std::uint64_t{size_} + quads) * stride();
        bytes_.reserve(static_cast<std::size_t>(lesser<std::uint64_t>(bytes, ~std::size_t{0})));
        return bytes_.end();
    }

    GLYPHCACHE_INLINE void commit(std::size_t quads, const Texture& texture) {
        if (quads == 0) return;
        if (GLYPHCACHE_UNLIKELY(runs_.empty() || !(Texture::of(runs_.back()) == texture))) begin_run(texture);
        runs_.back().count += quads;
        size_ += quads;
        bytes_.set_size(size_ * stride());
        if (GLYPHCACHE_UNLIKELY(size_ > indexed_)) extend_indices();
    }

    GLYPHCACHE_INLINE void add(const Quad& quad) {
        write_quad(form_, reserve(1), quad.box, quad.uv, quad.colour);
        commit(1, {quad.page, quad.format, quad.texture_size});
    }

    /// `shading` is for Form::field. False if the form cannot hold the quad.
    bool add(const CornerQuad& quad, const FieldShading& shading = {});

    /// False if it has left out quads that its form cannot hold.
    bool append(const QuadBuffer& other);
    /// Makes it the same as a settled buffer of its own form.
    void assign(const QuadBuffer& other);
    /// `quads` is 0, or no fewer than it had when it last settled.
    void truncate(std::size_t quads);

    [[nodiscard]] std::size_t memory() const;

private:
    friend class RunMerger;
    enum class Order : std::uint8_t { settled, unsettled, settling };

    [[nodiscard]] std::size_t stride() const { return static_cast<std::size_t>(form_); }
    [[nodiscard]] std::size_t vertex_stride() const { return form_ == Form::triangles ? sizeof(Vertex) : stride() / 4; }
    void swap(QuadBuffer& other);
    void settle() const;
    void note_layer();
    void begin_run(const Texture& texture);
    void extend_indices();

    mutable Vector<std::uint8_t> bytes_;
    mutable Vector<Run> runs_;
    Vector<std::uint32_t> indices_;
    mutable Owned<RunMerger> merger_; // made when there is first a second page
    std::size_t size_ = 0;
    std::size_t indexed_;         // the quads that need no more indices
    std::size_t layer_first_ = 0; // the latest layer's first quad
    std::size_t layers_ = 0;      // at most 1 if all the quads are of one layer
    Form form_;
    mutable std::atomic<Order> order_{Order::settled};
    bool keeps_order_ = true;
    bool is_upright_ = true;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
