// What a batch does out of line.
#pragma once

#include "../api/batch.hpp"
#include "../draw/run_merger.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

GLYPHCACHE_API QuadBuffer::QuadBuffer(Form form, const Allocator& allocator)
    : bytes_(allocator), runs_(allocator), indices_(allocator),
      indexed_(form == Form::indexed || form == Form::field ? 0 : ~std::size_t{0}), form_(form) {}

GLYPHCACHE_API QuadBuffer::QuadBuffer(QuadBuffer&& other) noexcept : QuadBuffer(other.form_, other.bytes_.allocator()) {
    swap(other);
}

GLYPHCACHE_API QuadBuffer& QuadBuffer::operator=(QuadBuffer&& other) noexcept {
    if (this == &other) return *this;
    truncate(0);
    swap(other);
    return *this;
}

GLYPHCACHE_API QuadBuffer::~QuadBuffer() = default;

GLYPHCACHE_API void QuadBuffer::swap(QuadBuffer& other) {
    bytes_.swap(other.bytes_);
    runs_.swap(other.runs_);
    indices_.swap(other.indices_);
    std::swap(merger_, other.merger_);
    std::swap(size_, other.size_);
    std::swap(indexed_, other.indexed_);
    std::swap(layer_first_, other.layer_first_);
    std::swap(layers_, other.layers_);
    std::swap(form_, other.form_);
    std::swap(keeps_order_, other.keeps_order_);
    std::swap(is_upright_, other.is_upright_);
    order_.store(other.order_.exchange(order_.load()));
}

GLYPHCACHE_NOINLINE GLYPHCACHE_API void QuadBuffer::settle() const {
    if (Order order = Order::unsettled; order_.compare_exchange_strong(order, Order::settling)) {
        merger_->merge(*this);
        order_.store(Order::settled);
    }
    while (order_.load() != Order::settled) {
    }
}

GLYPHCACHE_NOINLINE GLYPHCACHE_API void QuadBuffer::note_layer() { merger_->note_layer(layer_first_); }

GLYPHCACHE_NOINLINE GLYPHCACHE_API void QuadBuffer::begin_run(const Texture& texture) {
    if (!runs_.empty() && !keeps_order_ && order_.load(std::memory_order_relaxed) == Order::settled) {
        if (!merger_) merger_ = make_owned<RunMerger>(bytes_.allocator(), bytes_.allocator());
        merger_->begin(runs_.size() - 1);
        merger_->note_layer(layer_first_);
        order_.store(Order::unsettled, std::memory_order_relaxed);
    }
    runs_.push_back({texture.page, texture.format, texture.size, size_, 0});
}

/// Indices depend on nothing but the count, so they are written once and outlive clearing.
GLYPHCACHE_NOINLINE GLYPHCACHE_API void QuadBuffer::extend_indices() {
    std::size_t quad = std::exchange(indexed_, size_);
    indices_.resize_unwritten(6 * size_);
    for (std::uint32_t* out = indices_.data() + 6 * quad; quad < size_; ++quad) {
        for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U})
            *out++ = static_cast<std::uint32_t>(4 * quad) + corner;
    }
}

GLYPHCACHE_API CornerQuad QuadBuffer::corners(const Run& run, std::size_t index) const {
    CornerQuad quad{run.page, run.format, run.texture_size, {}};
    const std::uint8_t* const at = bytes() + index * stride();
    if (form_ == Form::instance) {
        const auto& instance = *reinterpret_cast<const Instance*>(at);
        write_quad(Form::indexed, reinterpret_cast<std::uint8_t*>(quad.corners), instance.box, instance.uv,
                   instance.colour);
        return quad;
    }
    for (std::size_t i = 0; i < 3; ++i) std::memcpy(&quad.corners[i], at + i * vertex_stride(), sizeof(Vertex));
    std::memcpy(&quad.corners[3], at + stride() - vertex_stride(), sizeof(Vertex));
    return quad;
}

GLYPHCACHE_API bool QuadBuffer::add(const CornerQuad& quad, const FieldShading& shading) {
    if (form_ == Form::instance) {
        if (quad.is_upright()) add(quad.quad());
        return quad.is_upright();
    }
    if (is_upright_ && !quad.is_upright()) note_corners();
    std::uint8_t* out = reserve(1);
    const auto put = [&](int corner) {
        std::memcpy(out, &quad.corners[corner], sizeof(Vertex));
        if (form_ == Form::field) std::memcpy(out + sizeof(Vertex), &shading, sizeof shading);
        out += vertex_stride();
    };
    for (const int corner : {0, 1, 2}) put(corner);
    if (form_ == Form::triangles) {
        for (const int corner : {0, 2}) put(corner);
    }
    put(3);
    commit(1, {quad.page, quad.format, quad.texture_size});
    return true;
}

GLYPHCACHE_API bool QuadBuffer::append(const QuadBuffer& other) {
    GLYPHCACHE_ASSERT(&other != this);
    if (other.form_ == form_ && !other.is_upright_) note_corners();
    bool is_whole = true;
    for (const Run& run : other.settled().runs_) {
        if (run.first == 0 || other.layers_ > 1) begin_layer();
        if (other.form_ == form_) {
            std::memcpy(reserve(run.count), other.bytes() + run.first * stride(), run.count * stride());
            commit(run.count, Texture::of(run));
        }
        for (std::size_t i = 0; other.form_ != form_ && i < run.count; ++i) {
            if (other.is_upright_)
                add(other.quad(run, run.first + i));
            else if (!add(other.corners(run, run.first + i)))
                is_whole = false;
        }
    }
    return is_whole;
}

GLYPHCACHE_API void QuadBuffer::assign(const QuadBuffer& other) {
    truncate(0);
    bytes_.assign(other.bytes_);
    runs_.assign(other.runs_);
    size_ = other.size_;
    layers_ = other.layers_;
    is_upright_ = other.is_upright_;
    if (size_ > indexed_) extend_indices();
}

GLYPHCACHE_API void QuadBuffer::truncate(std::size_t quads) {
    size_ = quads;
    bytes_.truncate(quads * stride());
    if (quads == 0) {
        runs_.clear();
        layers_ = 0;
        is_upright_ = true;
    }
    while (!runs_.empty() && runs_.back().first >= quads) runs_.pop_back();
    if (!runs_.empty()) runs_.back().count = quads - runs_.back().first;
    if (!merger_ || runs_.size() <= merger_->first_run() + 1) order_.store(Order::settled, std::memory_order_relaxed);
}

GLYPHCACHE_API bool QuadBuffer::same_as(const QuadBuffer& other) const {
    bool same = size_ == other.size_ && form_ == other.form_ && runs_.size() == other.runs_.size();
    for (std::size_t i = 0; same && i < runs_.size(); ++i)
        same = Texture::of(runs_[i]) == Texture::of(other.runs_[i]) && runs_[i].count == other.runs_[i].count;
    return same && (size_ == 0 || std::memcmp(bytes(), other.bytes(), bytes_.size()) == 0);
}

GLYPHCACHE_API std::size_t QuadBuffer::memory() const {
    return bytes_.memory() + runs_.memory() + indices_.memory() + (merger_ ? merger_->memory() : 0);
}

} // namespace detail
} // namespace v0
} // namespace glyphcache
