// Quads gathered in painter's order, in the forms that graphics APIs draw.
#pragma once

#include "../api/quad.hpp"

namespace glyphcache {
inline namespace v0 {

struct Vertex {
    Point position; ///< in logical pixels
    Point uv;
    Colour colour; ///< premultiplied if its run's format is
};

/// One whole quad, for instanced drawing.
struct Instance {
    Box box;
    Box uv;
    Colour colour;
};

/// Neighbouring quads of one page: one draw call.
struct Run {
    PageId page = 0;
    PixelFormat format = PixelFormat::rgba8;
    Size texture_size;
    std::size_t first = 0; ///< in quads
    std::size_t count = 0;

    /// Its part of a Batch's indices, or of a TriangleBatch's vertices.
    [[nodiscard]] std::size_t first_index() const { return 6 * first; }
    [[nodiscard]] std::size_t index_count() const { return 6 * count; }
};

namespace detail {

/// Its value is the bytes of one quad.
enum class Form : std::size_t {
    instance = sizeof(Instance),
    indexed = 4 * sizeof(Vertex),
    triangles = 6 * sizeof(Vertex)
};

/// The scalar twin of the kernels in quad_writer.hpp.
GLYPHCACHE_INLINE void write_quad(Form form, std::uint8_t* out, const Box& box, const Box& uv, Colour colour) {
    if (form == Form::instance) {
        new (out) Instance{box, uv, colour};
        return;
    }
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

class QuadBuffer {
public:
    QuadBuffer(Form form, const Allocator& allocator)
        : bytes_(allocator), runs_(allocator), indices_(allocator), spare_bytes_(allocator), spare_runs_(allocator),
          indexed_(form == Form::indexed ? 0 : ~std::size_t{0}), form_(form) {}

    /// Both leave `other` empty and usable, so that a batch can be sent to another thread and drawn into again.
    QuadBuffer(QuadBuffer&& other) noexcept : QuadBuffer(other.form_, other.bytes_.allocator()) { swap(other); }
    QuadBuffer& operator=(QuadBuffer&& other) noexcept {
        truncate(0);
        swap(other);
        return *this;
    }

    [[nodiscard]] Form form() const { return form_; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] const std::uint8_t* bytes() const { return bytes_.data(); }
    [[nodiscard]] View<const Run> runs() const { return runs_; }
    [[nodiscard]] View<const std::uint32_t> indices() const { return {indices_.data(), 6 * size_}; }

    /// Room for so many more quads, of which commit() then takes those that were written.
    std::uint8_t* reserve(std::size_t quads) {
        // The quads of a long text can take more bytes than a 32-bit size_t counts.
        const std::uint64_t bytes = (std::uint64_t{size_} + quads) * stride();
        bytes_.reserve(static_cast<std::size_t>(lesser<std::uint64_t>(bytes, ~std::size_t{0})));
        return bytes_.end();
    }

    GLYPHCACHE_INLINE void commit(std::size_t quads, PageId page, PixelFormat format, Size texture_size) {
        if (quads == 0) return;
        const bool continues = !runs_.empty() && runs_.back().page == page && runs_.back().format == format &&
                               runs_.back().texture_size == texture_size;
        if (GLYPHCACHE_UNLIKELY(!continues)) begin_run(page, format, texture_size);
        runs_.back().count += quads;
        size_ += quads;
        bytes_.resize_unwritten(size_ * stride());
        if (GLYPHCACHE_UNLIKELY(size_ > indexed_)) extend_indices();
    }

    GLYPHCACHE_INLINE void add(const Box& box, const Box& uv, Colour colour, PageId page, PixelFormat format,
                               Size texture_size) {
        write_quad(form_, reserve(1), box, uv, colour);
        commit(1, page, format, texture_size);
    }
    GLYPHCACHE_NOINLINE void add(const Quad& quad) {
        add(quad.box, quad.uv, quad.colour, quad.page, quad.format, quad.texture_size);
    }

    [[nodiscard]] Quad quad(const Run& run, std::size_t index) const {
        const std::uint8_t* at = bytes() + index * stride();
        if (form_ == Form::instance) {
            const auto& instance = *reinterpret_cast<const Instance*>(at);
            return {run.page, run.format, run.texture_size, instance.box, instance.uv, instance.colour};
        }
        const Vertex& a = reinterpret_cast<const Vertex*>(at)[0];
        const Vertex& b = reinterpret_cast<const Vertex*>(at)[2];
        return {run.page,
                run.format,
                run.texture_size,
                {a.position.x, a.position.y, b.position.x, b.position.y},
                {a.uv.x, a.uv.y, b.uv.x, b.uv.y},
                a.colour};
    }

    void append(const QuadBuffer& other) {
        GLYPHCACHE_ASSERT(&other != this);
        for (const Run& run : other.runs_) {
            if (other.form_ == form_) copy_run(run, other.bytes());
            for (std::size_t i = 0; other.form_ != form_ && i < run.count; ++i) add(other.quad(run, run.first + i));
        }
    }

    void truncate(std::size_t quads) {
        size_ = quads;
        bytes_.truncate(quads * stride());
        while (!runs_.empty() && runs_.back().first >= quads) runs_.pop_back();
        if (!runs_.empty()) runs_.back().count = quads - runs_.back().first;
    }

    /// Gathers the quads from `first` on by page, keeping their order on each, so that each page is one run.
    void regroup(std::size_t first) {
        if (runs_.size() >= 3 && runs_[runs_.size() - 2].first > first) regroup_runs(first);
    }

    [[nodiscard]] bool same_as(const QuadBuffer& other) const {
        bool same = size_ == other.size_ && form_ == other.form_ && runs_.size() == other.runs_.size();
        for (std::size_t i = 0; same && i < runs_.size(); ++i)
            same = same_texture(runs_[i], other.runs_[i]) && runs_[i].count == other.runs_[i].count;
        return same && (size_ == 0 || std::memcmp(bytes(), other.bytes(), bytes_.size()) == 0);
    }

    [[nodiscard]] std::size_t memory() const {
        return bytes_.capacity() + spare_bytes_.capacity() + 4 * indices_.capacity() +
               sizeof(Run) * (runs_.capacity() + spare_runs_.capacity());
    }

private:
    [[nodiscard]] std::size_t stride() const { return static_cast<std::size_t>(form_); }
    static bool same_texture(const Run& a, const Run& b) {
        return a.page == b.page && a.format == b.format && a.texture_size == b.texture_size;
    }

    void swap(QuadBuffer& other) {
        bytes_.swap(other.bytes_);
        runs_.swap(other.runs_);
        indices_.swap(other.indices_);
        spare_bytes_.swap(other.spare_bytes_);
        spare_runs_.swap(other.spare_runs_);
        std::swap(size_, other.size_);
        std::swap(indexed_, other.indexed_);
        std::swap(form_, other.form_);
    }

    GLYPHCACHE_NOINLINE void begin_run(PageId page, PixelFormat format, Size texture_size) {
        runs_.push_back({page, format, texture_size, size_, 0});
    }

    /// Indices depend on nothing but the count, so they are written once and outlive clearing.
    GLYPHCACHE_NOINLINE void extend_indices() {
        std::size_t quad = std::exchange(indexed_, size_);
        indices_.resize_unwritten(6 * size_);
        for (std::uint32_t* out = indices_.data() + 6 * quad; quad < size_; ++quad) {
            for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U})
                *out++ = static_cast<std::uint32_t>(4 * quad) + corner;
        }
    }

    GLYPHCACHE_NOINLINE void copy_run(const Run& run, const std::uint8_t* from) {
        std::memcpy(reserve(run.count), from + run.first * stride(), run.count * stride());
        commit(run.count, run.page, run.format, run.texture_size);
    }

    GLYPHCACHE_NOINLINE void regroup_runs(std::size_t first) {
        std::size_t run = runs_.size() - 1;
        while (runs_[run].first > first) --run;
        spare_runs_.clear();
        for (; run < runs_.size(); ++run) {
            Run& moved = spare_runs_.push_back(runs_[run]);
            const std::size_t begin = greater(moved.first, first);
            moved.count -= begin - moved.first;
            moved.first = begin - first;
        }
        spare_bytes_.assign({bytes() + first * stride(), (size_ - first) * stride()});
        truncate(first);
        for (std::size_t lead = 0; lead < spare_runs_.size(); ++lead) {
            for (std::size_t i = lead, end = spare_runs_[lead].count != 0 ? spare_runs_.size() : 0; i < end; ++i) {
                if (spare_runs_[i].page != spare_runs_[lead].page) continue;
                copy_run(spare_runs_[i], spare_bytes_.data());
                spare_runs_[i].count = 0;
            }
        }
    }

    Vector<std::uint8_t> bytes_;
    Vector<Run> runs_;
    Vector<std::uint32_t> indices_;
    Vector<std::uint8_t> spare_bytes_;
    Vector<Run> spare_runs_;
    std::size_t size_ = 0;
    std::size_t indexed_; // the quads that need no more indices
    Form form_;
};

} // namespace detail

/// What the three forms of batch share. Drawing appends; clearing keeps the memory. Views last until the next change.
class AnyBatch {
public:
    [[nodiscard]] View<const Run> runs() const { return buffer_.runs(); }
    [[nodiscard]] std::size_t quad_count() const { return buffer_.size(); }
    [[nodiscard]] bool empty() const { return buffer_.size() == 0; }
    void clear() { buffer_.truncate(0); }

    /// A quad of your own, such as a sprite that shares the texture, and so the draw call.
    void add(const Quad& quad) { buffer_.add(quad); }
    /// All of another batch, of any form.
    void append(const AnyBatch& other) { buffer_.append(other.buffer_); }

    /// Calls `sink(const Quad&)` for each quad, in order.
    template <class SinkFn> void for_each_quad(SinkFn&& sink) const {
        for (const Run& run : runs()) {
            for (std::size_t index = run.first; index < run.first + run.count; ++index) sink(buffer_.quad(run, index));
        }
    }

protected:
    AnyBatch(detail::Form form, const Allocator& allocator) : buffer_(form, allocator) {}
    template <class T> [[nodiscard]] View<const T> elements(std::size_t in_a_quad) const {
        return {reinterpret_cast<const T*>(buffer_.bytes()), in_a_quad * quad_count()};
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
    [[nodiscard]] View<const std::uint32_t> indices() const { return buffer_.indices(); }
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
