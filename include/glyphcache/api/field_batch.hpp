// The batch that can hold text drawn from distance fields.
#pragma once

#include "batch.hpp"

namespace glyphcache {
inline namespace v0 {

/// Like a Batch, but each vertex says how its field is shaded, so all the layers of many texts share a draw call.
/// It takes ordinary text too. It is no AnyBatch, since what draws those would show a field as a blur.
class FieldBatch : private AnyBatch {
public:
    explicit FieldBatch(const Allocator& allocator = {}) : AnyBatch(detail::Form::field, allocator) {}

    using AnyBatch::add;
    using AnyBatch::append;
    using AnyBatch::clear;
    using AnyBatch::empty;
    using AnyBatch::quad_count;
    using AnyBatch::runs;
    void append(const FieldBatch& other) { AnyBatch::append(other); }

    /// Four a quad, clockwise from the top left.
    [[nodiscard]] View<const FieldVertex> vertices() const { return elements<FieldVertex>(4); }
    /// The same as a Batch's.
    [[nodiscard]] View<const std::uint32_t> indices() const { return buffer_.settled().indices(); }

private:
    friend AnyBatch& base_of(FieldBatch& batch) { return batch; }
    friend const AnyBatch& base_of(const FieldBatch& batch) { return batch; }
};

} // namespace v0
} // namespace glyphcache
