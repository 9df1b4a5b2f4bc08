// The instances that a variable font names, for any source that gives its tables.
#pragma once

#include "opentype/coordinates.hpp"
#include "sfnt/names.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Visits them in the font's order, up to limits::named_instances.
class NamedInstances {
public:
    GLYPHCACHE_COLD NamedInstances(Source& source, const Allocator& allocator)
        : names_(source.table(make_tag("name"))), axes_(allocator), name_(allocator), values_(allocator) {
        const Reader fvar(source.table(make_tag("fvar")));
        read_axes(fvar.bytes(), axes_);
        record_bytes_ = fvar.u16(14);
        if (axes_.empty() || axes_.size() > limits::font_axes || record_bytes_ < 4 + 4 * axes_.size()) return;
        rest_ = fvar.part(fvar.u16(4) + axes_.size() * fvar.u16(10),
                          record_bytes_ * lesser<std::size_t>(fvar.u16(12), limits::named_instances));
    }

    /// False if there are no more.
    GLYPHCACHE_COLD bool next() {
        if (rest_.empty()) return false;
        name_id_ = rest_.u16(0);
        values_.clear();
        for (const VariationAxis& axis : axes_) {
            const float value = read_fixed(rest_, 4 + 4 * values_.size());
            values_.push_back({axis.tag, clamped(value, axis.lowest, axis.highest)});
        }
        rest_ = rest_.from(record_bytes_);
        return true;
    }

    /// In UTF-8. Both last until the next call.
    GLYPHCACHE_COLD std::string_view name() {
        name_.clear();
        sfnt::read_name(names_, name_id_, name_id_, name_);
        return {name_.data(), name_.size()};
    }
    [[nodiscard]] View<const Variation> values() const { return values_; }

private:
    Reader names_;
    Reader rest_;
    std::size_t record_bytes_ = 0;
    std::uint32_t name_id_ = 0;
    Vector<VariationAxis> axes_;
    Vector<char> name_;
    Vector<Variation> values_;
};

/// What a font has, for the message that refuses what it lacks.
class ChoiceList {
public:
    explicit ChoiceList(const Allocator& allocator) : text_(allocator) {}

    GLYPHCACHE_COLD void add(std::string_view choice) {
        if (text_.size() > sizeof(Error)) return;
        if (!text_.empty()) text_.append({", ", 2});
        text_.append(choice);
    }
    GLYPHCACHE_COLD void add(Tag tag) {
        char letters[4];
        for (int i = 0; i < 4; ++i) letters[i] = static_cast<char>(clamped(tag >> (24 - 8 * i) & 0xFF, 0x20U, 0x7EU));
        add({letters, 4});
    }
    GLYPHCACHE_COLD const char* finish() {
        if (text_.empty()) return "none";
        text_.push_back('\0');
        return text_.data();
    }

private:
    Vector<char> text_;
};

/// Appends the values of the instance that has this name.
GLYPHCACHE_COLD inline Result<void> find_instance(Source& source, std::string_view name, Vector<Variation>& values) {
    ChoiceList offered(values.allocator());
    for (NamedInstances instances(source, values.allocator()); instances.next();) {
        const std::string_view known = instances.name();
        offered.add(known);
        if (known != name) continue;
        values.append(instances.values());
        return {};
    }
    return Error(Errc::invalid_value, "the font has no instance named \"%.*s\"; it has %s",
                 static_cast<int>(lesser<std::size_t>(name.size(), 80)), name.data(), offered.finish());
}

/// Refuses a value that is no number, or an axis that is not among these.
GLYPHCACHE_COLD inline Result<void> move_axes(Vector<VariationAxis>& axes, View<const Variation> values) {
    for (const Variation wanted : values) {
        if (is_finite(wanted.value) && move_axis(axes, wanted)) continue;
        ChoiceList name(axes.allocator());
        name.add(wanted.axis);
        if (!is_finite(wanted.value))
            return Error(Errc::invalid_value, "the value of axis '%s' is not a finite number", name.finish());
        ChoiceList offered(axes.allocator());
        for (const VariationAxis& axis : axes) offered.add(axis.tag);
        return Error(Errc::invalid_value, "the font has no axis '%s'; it has %s", name.finish(), offered.finish());
    }
    return {};
}

} // namespace detail
} // namespace v0
} // namespace glyphcache
