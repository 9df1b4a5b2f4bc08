// Quads gathered in painter's order, in the forms that graphics APIs draw.
#pragma once

#include "detail/quad_buffer.hpp"

namespace glyphcache {
inline namespace v0 {

/// What the three forms of batch share. Drawing appends; clearing keeps the memory. Views last until the next change.
///
/// Text that lies on several pages is gathered into as few runs as give the same picture. That happens when the batch
/// is next read or counted, and a quad never moves after that.
class AnyBatch {
public:
    [[nodiscard]] View<const Run> runs() const { return buffer_.settled().runs(); }
    [[nodiscard]] std::size_t quad_count() const { return buffer_.settled().size(); }
    [[nodiscard]] bool empty() const { return buffer_.size() == 0; }
    void clear() { buffer_.truncate(0); }

    /// A quad of your own, such as a sprite that shares the texture, and so the draw call. It keeps its place.
    void add(const Quad& quad) {
        buffer_.keep_order();
        buffer_.add(quad);
    }
    /// All of another batch, of any form. An InstanceBatch takes only one that is_upright().
    void append(const AnyBatch& other) {
        [[maybe_unused]] const bool this_form_can_hold_turned_quads = buffer_.append(other.buffer_);
        GLYPHCACHE_ASSERT(this_form_can_hold_turned_quads);
    }

    /// False if it may hold quads that are turned or have a gradient, which only a CornerQuad describes.
    [[nodiscard]] bool is_upright() const { return buffer_.is_upright(); }

    /// Calls `sink(const Quad&)` or `sink(const CornerQuad&)` for each quad, in order. To give the first kind a quad
    /// that isn't upright is a bug: it fails an assertion, or without assertions is left out.
    template <class SinkFn> void for_each_quad(SinkFn&& sink) const {
        for (const Run& run : runs()) {
            for (std::size_t index = run.first; index < run.first + run.count; ++index) {
                if constexpr (detail::takes_corners<SinkFn>) {
                    sink(buffer_.corners(run, index));
                } else {
                    const bool sink_can_take_this_quad = is_upright() || buffer_.corners(run, index).is_upright();
                    GLYPHCACHE_ASSERT(sink_can_take_this_quad);
                    if (sink_can_take_this_quad) sink(buffer_.quad(run, index));
                }
            }
        }
    }

protected:
    AnyBatch(detail::Form form, const Allocator& allocator) : buffer_(form, allocator) {}

    template <class T> [[nodiscard]] View<const T> elements(std::size_t in_a_quad) const {
        return {reinterpret_cast<const T*>(buffer_.settled().bytes()), in_a_quad * buffer_.size()};
    }

    friend detail::QuadBuffer& buffer_of(AnyBatch& batch) { return batch.buffer_; }
    friend const detail::QuadBuffer& buffer_of(const AnyBatch& batch) { return batch.buffer_; }

    detail::QuadBuffer buffer_;
};

/// Four vertices a quad, clockwise from the top left, and six indices.
class Batch : public AnyBatch {
public:
    explicit Batch(const Allocator& allocator = {}) : AnyBatch(detail::Form::indexed, allocator) {}
    [[nodiscard]] View<const Vertex> vertices() const { return elements<Vertex>(4); }
    /// Always 0, 1, 2, 0, 2, 3, and then the same plus 4 for each further quad, so one index buffer serves all batches.
    [[nodiscard]] View<const std::uint32_t> indices() const { return buffer_.settled().indices(); }
};

/// Six vertices a quad, for drawing without indices.
class TriangleBatch : public AnyBatch {
public:
    explicit TriangleBatch(const Allocator& allocator = {}) : AnyBatch(detail::Form::triangles, allocator) {}
    [[nodiscard]] View<const Vertex> vertices() const { return elements<Vertex>(6); }
};

/// One instance a quad: the least to write and to send.
class InstanceBatch : public AnyBatch {
public:
    explicit InstanceBatch(const Allocator& allocator = {}) : AnyBatch(detail::Form::instance, allocator) {}
    [[nodiscard]] View<const Instance> instances() const { return elements<Instance>(1); }
};

} // namespace v0
} // namespace glyphcache
