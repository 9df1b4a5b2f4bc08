// Objects that C names by numbers, so that a stale name is refused where a pointer would dangle.
#pragma once

#include <glyphcache/glyphcache.hpp>

#include <chrono>

namespace glyphcache::c_detail {

/// An id is a slot's index in its low bits, under a serial number that is never 0.
template <class T> class Handles {
public:
    /// Serial numbers start from the time and our address, so that another table's ids are not taken for ours.
    Handles(const char* what, const Allocator& allocator) : what_(what), slots_(allocator), free_(allocator) {
        const auto now = static_cast<std::uint64_t>(std::chrono::steady_clock::now().time_since_epoch().count());
        serial_ = (now ^ reinterpret_cast<std::uintptr_t>(this) << 20) * 0x9E3779B97F4A7C15ULL >> index_bits | 1;
    }

    Result<std::uint64_t> add(Owned<T> object) {
        if (free_.empty()) {
            if (slots_.size() > index_mask)
                return Error(Errc::limit_exceeded, "a %s is past the limit of %zu in a cache", what_, slots_.size());
            free_.push_back(slots_.size());
            slots_.push_back({});
        }
        const std::size_t index = free_.back();
        free_.pop_back();
        serial_ += 2;
        slots_[index] = {serial_ << index_bits | index, std::move(object)};
        return slots_[index].id;
    }

    Result<T*> find(std::uint64_t id) const {
        if (id == 0) return Error(Errc::invalid_value, "the %s handle is empty", what_);
        if (index_of(id) >= slots_.size() || slots_[index_of(id)].id != id)
            return Error(Errc::invalid_value, "the %s has been destroyed, or belongs to another cache", what_);
        return slots_[index_of(id)].object.get();
    }

    Result<void> remove(std::uint64_t id) {
        GLYPHCACHE_TRY(find(id));
        slots_[index_of(id)] = {};
        free_.push_back(index_of(id));
        return {};
    }

private:
    static constexpr int index_bits = 20;
    static constexpr std::size_t index_mask = (std::size_t{1} << index_bits) - 1;

    struct Slot {
        std::uint64_t id = 0;
        Owned<T> object;
    };

    static std::size_t index_of(std::uint64_t id) { return static_cast<std::size_t>(id & index_mask); }

    const char* what_;
    detail::Vector<Slot> slots_;
    detail::Vector<std::size_t> free_;
    std::uint64_t serial_;
};

} // namespace glyphcache::c_detail
