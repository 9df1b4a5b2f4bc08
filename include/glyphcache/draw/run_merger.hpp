// Gathers a batch's quads into as few runs as give the same picture.
#pragma once

#include "../api/detail/quad_buffer.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Each stretch of one layer on one page joins the earliest run of that page that is not before anything which its
/// layer overlaps. If there is none, it begins a new run.
class RunMerger {
public:
    explicit RunMerger(const Allocator& allocator)
        : layer_starts_(allocator), layers_(allocator), pieces_(allocator), merged_(allocator), spare_(allocator) {}

    /// The runs before this one are settled.
    void begin(std::size_t run) {
        first_run_ = run;
        layer_starts_.clear();
    }
    [[nodiscard]] std::size_t first_run() const { return first_run_; }

    void note_layer(std::size_t first_quad) {
        while (!layer_starts_.empty() && layer_starts_.back() >= first_quad) layer_starts_.pop_back();
        layer_starts_.push_back(first_quad);
    }

    void merge(const QuadBuffer& buffer) {
        Vector<Run>& runs = buffer.runs_;
        layers_.clear();
        pieces_.clear();
        merged_.clear();
        merged_.push_back(runs[first_run_]).count = 0;
        oldest_floor_ = 0;
        run_ = first_run_;
        // What lies in the first run before the first layer stays where it is, so it constrains nothing.
        const std::size_t first = greater(lesser(layer_starts_[0], buffer.size()), runs[first_run_].first);
        for (std::size_t index = 0; index < layer_starts_.size(); ++index) {
            const std::size_t end = index + 1 < layer_starts_.size() ? layer_starts_[index + 1] : buffer.size();
            add_layer(buffer, greater(layer_starts_[index], first), lesser(end, buffer.size()));
        }
        if (merged_.size() != runs.size() - first_run_) move_pieces(buffer, first);
    }

    [[nodiscard]] std::size_t memory() const {
        return sizeof *this + layer_starts_.memory() + layers_.memory() + pieces_.memory() + merged_.memory() +
               spare_.memory();
    }

private:
    /// A layer is compared with so many before it, and taken to overlap all that are older.
    static constexpr std::size_t compared_layers = 256;

    struct PlacedLayer {
        Box box;
        std::size_t last_run; // of merged_
    };
    struct Piece {
        std::size_t quads;
        std::size_t run;
    };

    void add_layer(const QuadBuffer& buffer, std::size_t first, std::size_t end) {
        if (first >= end) return;
        PlacedLayer layer{box_around(buffer, first, end), 0};
        const std::size_t oldest = layers_.size() - lesser(layers_.size(), compared_layers);
        if (oldest != 0) oldest_floor_ = greater(oldest_floor_, layers_[oldest - 1].last_run);
        std::size_t floor = oldest_floor_;
        for (std::size_t index = oldest; index < layers_.size(); ++index) {
            if (!intersection(layer.box, layers_[index].box).empty()) floor = greater(floor, layers_[index].last_run);
        }
        std::size_t found[64] = {}; // by page, one more than the run that this layer last chose
        while (first < end) {
            while (buffer.runs_[run_].first + buffer.runs_[run_].count <= first) ++run_;
            const Run& from = buffer.runs_[run_];
            std::size_t& guess = found[from.page % 64];
            if (guess == 0 || !(Texture::of(merged_[guess - 1]) == Texture::of(from))) guess = run_for(from, floor) + 1;
            const std::size_t quads = lesser(end, from.first + from.count) - first;
            pieces_.push_back({quads, guess - 1});
            merged_[guess - 1].count += quads;
            layer.last_run = greater(layer.last_run, guess - 1);
            first += quads;
        }
        layers_.push_back(layer);
    }

    std::size_t run_for(const Run& like, std::size_t floor) {
        while (floor < merged_.size() && !(Texture::of(merged_[floor]) == Texture::of(like))) ++floor;
        if (floor == merged_.size()) merged_.push_back(like).count = 0;
        return floor;
    }

    static Box box_around(const QuadBuffer& buffer, std::size_t first, std::size_t end) {
        Box around = buffer.quad({}, first).box;
        const auto take = [&](Box box) {
            around = {lesser(around.left, box.left), lesser(around.top, box.top), greater(around.right, box.right),
                      greater(around.bottom, box.bottom)};
        };
        for (; first < end && buffer.is_upright(); ++first) take(buffer.quad({}, first).box);
        for (; first < end; ++first) {
            const CornerQuad quad = buffer.corners({}, first);
            for (const Vertex& corner : quad.corners)
                take({corner.position.x, corner.position.y, corner.position.x, corner.position.y});
        }
        return around;
    }

    void move_pieces(const QuadBuffer& buffer, std::size_t first) {
        const std::size_t stride = buffer.stride();
        std::uint8_t* const bytes = buffer.bytes_.data();
        spare_.assign({bytes + first * stride, (buffer.size() - first) * stride});
        std::size_t next = first;
        for (Run& run : merged_) {
            run.first = next;
            next += std::exchange(run.count, 0);
        }
        const std::uint8_t* from = spare_.data();
        for (const Piece piece : pieces_) {
            Run& run = merged_[piece.run];
            std::memcpy(bytes + (run.first + run.count) * stride, from, piece.quads * stride);
            from += piece.quads * stride;
            run.count += piece.quads;
        }
        const std::size_t kept = first - buffer.runs_[first_run_].first;
        merged_[0].first -= kept;
        merged_[0].count += kept;
        buffer.runs_.truncate(first_run_);
        buffer.runs_.append(merged_);
    }

    Vector<std::size_t> layer_starts_;
    Vector<PlacedLayer> layers_;
    Vector<Piece> pieces_;
    Vector<Run> merged_;
    Vector<std::uint8_t> spare_;
    std::size_t first_run_ = 0;
    std::size_t run_ = 0; // the buffer's, that add_layer has reached
    std::size_t oldest_floor_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
