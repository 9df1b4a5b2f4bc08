// Caps the bytes of one flush, and keeps a picture from being drawn until its texels are sure to be sent.
#pragma once

#include "room.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// It takes the place of the pages' own queues of uploads. A new picture is held back until it is booked into the next
/// flush: by being drawn, or by a flush that has bytes to spare.
///
/// The members that every Store calls are virtual, so that only a program that sets a budget compiles them.
class FlushBudget {
public:
    explicit FlushBudget(const Allocator& allocator) : held_(allocator), booked_(allocator) {}
    FlushBudget(const FlushBudget&) = delete;
    FlushBudget& operator=(const FlushBudget&) = delete;
    GLYPHCACHE_OPT_IN virtual ~FlushBudget() = default;

    void set(std::size_t bytes, std::size_t row_alignment) {
        cap_ = bytes;
        alignment_ = row_alignment;
        count_booked_bytes();
    }

    /// The entry's texels have just been written.
    GLYPHCACHE_OPT_IN virtual void hold(EntryId id) {
        if (id >= held_.size()) held_.resize(id + 1);
        held_count_ += !std::exchange(held_[id], true);
        if (id == in_strips_) in_strips_ = 0;
    }

    [[nodiscard]] bool is_held(EntryId id) const { return id < held_.size() && held_[id]; }

    /// Whether the entry may be drawn: it has been sent, or will be by the next flush.
    GLYPHCACHE_OPT_IN virtual bool book(const Room& room, EntryId id) {
        if (!is_held(id)) return true;
        const Piece piece = piece_of(room, id);
        if (bytes_of(piece) > cap_) {
            if (in_strips_ == 0) begin_strips(id);
            return false;
        }
        if (!add(piece, cap_)) return false;
        release(id);
        return true;
    }

    /// Ends the room's frame. The pictures that it moves are in use, so they are booked at once, and it may move no
    /// more than takes half of what is left of the next flush.
    GLYPHCACHE_OPT_IN virtual void end_frame(Room& room) {
        room.end_frame({(cap_ - lesser(cap_, booked_bytes_)) / 2, alignment_});
        for (const EntryId id : room.changed()) {
            if (!room.entries()[id].used()) continue;
            hold(id);
            book(room, id);
        }
    }

    /// Takes over the uploads that the pages have queued by themselves. Where `handed_out`, quads of this frame may
    /// show some of those pictures already, so these are booked whatever the cap.
    GLYPHCACHE_OPT_IN virtual void take_over(Room& room, bool handed_out) {
        for (EntryId id = 1; id < room.entries().end_id(); ++id) {
            if (!room.entries()[id].used()) continue;
            const Piece piece = piece_of(room, id);
            if (!room.atlas()[piece.page].dirty.meets(piece.rect)) continue;
            if (!handed_out || is_held(id) || room.entries().last_used()[id] != room.clock().frame)
                hold(id);
            else
                book_past_cap(piece);
        }
        for (const Residents::Leaving& slot : room.leaving()) {
            const Piece piece = piece_of(room, slot.place);
            if (handed_out && slot.last_used == room.clock().frame && room.atlas()[piece.page].dirty.meets(piece.rect))
                book_past_cap(piece);
        }
    }

    /// Gives the pages all that is unsent, to send as they do with no budget.
    void hand_back(Room& room) const {
        for (const Piece& piece : booked_) room.atlas()[piece.page].dirty.add(piece.rect);
        for (EntryId id = 1; id < held_.size(); ++id) {
            if (!held_[id] || !room.entries()[id].used()) continue;
            const Piece piece = piece_of(room, id);
            room.atlas()[piece.page].dirty.add(piece.rect);
        }
    }

    /// A piece stays booked until `send` has taken it, so a refusal or an exception loses nothing.
    GLYPHCACHE_OPT_IN virtual FlushReport flush(Room& room, const FlushValues& options,
                                                bool (*send)(void* context, const Upload&), void* context) {
        if (options.whole_region || options.row_alignment < 1 || options.row_alignment > limits::row_alignment)
            return {0, 0, 0, Errc::invalid_value};
        book_what_fits(room);
        for (PageId page = 0; page < room.atlas().size(); ++page) room.atlas()[page].dirty.clear();
        FlushReport report;
        for (std::size_t index = booked_.size(); index-- > 0;) {
            const Piece piece = booked_[index];
            const Upload upload =
                room.atlas().stage(piece.page, piece.rect, static_cast<std::size_t>(options.row_alignment));
            if (!send(context, upload)) {
                ++report.failed;
                report.reason = Errc::backend_failed;
                continue;
            }
            booked_[index] = booked_.back();
            booked_.pop_back();
            booked_bytes_ -= bytes_of(piece);
            ++report.uploads;
            report.bytes += upload.pitch * static_cast<std::size_t>(upload.rect.height);
        }
        return report;
    }

private:
    struct Piece {
        PageId page = 0;
        Rect rect; // in the page's region
        std::size_t texel_bytes = 0;
        std::size_t needed_bytes = 0; // what its pictures would take as uploads of their own
    };

    static Piece piece_of(const Room& room, Place place) {
        const int texel_bytes = bytes_per_pixel(room.atlas()[place.page].values.format);
        return {place.page, room.atlas().rect(place), static_cast<std::size_t>(texel_bytes), 0};
    }
    static Piece piece_of(const Room& room, EntryId id) { return piece_of(room, room.entries()[id].place()); }

    [[nodiscard]] std::size_t pitch_of(const Piece& piece) const {
        return aligned_pitch(static_cast<std::size_t>(piece.rect.width) * piece.texel_bytes, alignment_);
    }
    [[nodiscard]] std::size_t bytes_of(const Piece& piece) const {
        return pitch_of(piece) * static_cast<std::size_t>(piece.rect.height);
    }
    void count_booked_bytes() {
        booked_bytes_ = 0;
        for (const Piece& piece : booked_) booked_bytes_ += bytes_of(piece);
    }

    void release(EntryId id) {
        held_[id] = false;
        --held_count_;
        if (id == in_strips_) in_strips_ = 0;
    }

    void book_past_cap(const Piece& piece) {
        for (const Piece& other : booked_) {
            if (other.page == piece.page && intersection(other.rect, piece.rect) == piece.rect) return;
        }
        add(piece, ~std::size_t{0});
    }

    /// False if the flush would then be larger than `cap`. Pictures that are made one after another are often
    /// neighbours, so it joins the last piece if at most a third of the result is waste.
    bool add(Piece piece, std::size_t cap) {
        piece.needed_bytes = bytes_of(piece);
        if (!booked_.empty() && booked_.back().page == piece.page) {
            Piece& last = booked_.back();
            const Piece both{piece.page, enclosing(last.rect, piece.rect), piece.texel_bytes,
                             last.needed_bytes + piece.needed_bytes};
            const std::size_t total = booked_bytes_ - bytes_of(last) + bytes_of(both);
            if (total <= cap && bytes_of(both) <= both.needed_bytes + both.needed_bytes / 2) {
                last = both;
                booked_bytes_ = total;
                return true;
            }
        }
        if (booked_bytes_ + piece.needed_bytes > cap) return false;
        booked_.push_back(piece);
        booked_bytes_ += piece.needed_bytes;
        return true;
    }

    /// Spends what is left of the cap on pictures that nothing has drawn yet.
    void book_what_fits(const Room& room) {
        while (held_count_ != 0) {
            if (in_strips_ != 0) {
                if (!book_strip(room)) return;
                continue;
            }
            while (!is_held(next_)) next_ = next_ + 1 < held_.size() ? next_ + 1 : 0;
            if (!room.entries()[next_].used())
                release(next_);
            else if (!book(room, next_) && in_strips_ == 0)
                return;
        }
    }

    void begin_strips(EntryId id) {
        in_strips_ = id;
        rows_booked_ = 0;
    }

    /// Books as many further rows as fit, or one row into a flush that has nothing else. True if none is left.
    bool book_strip(const Room& room) {
        if (room.entries()[in_strips_].used()) {
            Piece strip = piece_of(room, in_strips_);
            const auto rows_left = static_cast<std::size_t>(strip.rect.height - rows_booked_);
            const std::size_t fitting = (cap_ - lesser(cap_, booked_bytes_)) / pitch_of(strip);
            const std::size_t rows = lesser(rows_left, booked_.empty() ? greater<std::size_t>(fitting, 1) : fitting);
            if (rows == 0) return false;
            strip.rect.y += rows_booked_;
            strip.rect.height = static_cast<int>(rows);
            rows_booked_ += strip.rect.height;
            add(strip, greater(cap_, bytes_of(strip)));
            if (rows < rows_left) return false;
        }
        release(in_strips_);
        return true;
    }

    std::size_t cap_ = 0;
    std::size_t alignment_ = 1;

    Vector<bool> held_; // by entry; some may have been evicted since
    std::size_t held_count_ = 0;
    EntryId next_ = 0;      // where the search for a held one goes on
    EntryId in_strips_ = 0; // a held picture that is larger than the cap, and is sent over several flushes
    int rows_booked_ = 0;

    Vector<Piece> booked_;
    std::size_t booked_bytes_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
