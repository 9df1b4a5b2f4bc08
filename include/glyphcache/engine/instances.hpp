// Instances of variable fonts. Only a program that names an axis or an instance compiles these.
#pragma once

#include "../font/sfnt/instance.hpp"
#include "../font/varied_layout.hpp"
#include "fonts_state.hpp"

namespace glyphcache {
inline namespace v0 {

namespace detail {

GLYPHCACHE_COLD GLYPHCACHE_API Result<Owned<Source>> vary_truetype(Source& source, View<const Variation> values) {
    return sfnt::make_instance(static_cast<sfnt::SfntSource&>(source), values);
}

GLYPHCACHE_COLD inline Result<Owned<Source>> vary_by_options(Source& source, const FontValues& options,
                                                             const Allocator& allocator) {
    if (options.axis_count > limits::font_axes)
        return Error(Errc::limit_exceeded, "the options name more than %zu axes", limits::font_axes);
    Vector<Variation> values(allocator);
    if (!options.instance.empty()) GLYPHCACHE_TRY(find_instance(source, options.instance, values));
    values.append({options.axes, options.axis_count});
    return source.vary(AxisValues(values));
}

GLYPHCACHE_COLD GLYPHCACHE_API Result<Font> add_instance(Fonts& fonts, std::string_view name, Source& source,
                                                         const FontValues& options) {
    Result<Owned<Source>> instance = vary_by_options(source, options, fonts.allocator());
    GLYPHCACHE_TRY(instance);
    return fonts.add(name, std::move(*instance));
}

} // namespace detail

GLYPHCACHE_COLD GLYPHCACHE_API Result<Font> Fonts::load_instance(std::string_view name, Font font,
                                                                 const FontOptions& options) {
    const detail::FontValues& values = values_of(options);
    if (values.face != 0 || values.palette != 0 || values.plain_outlines) {
        return Error(Errc::invalid_value,
                     "an instance keeps its font's face, palette and plain_outlines: load the file again for others");
    }
    detail::Registry& registry = state_->registry();
    Owned<Source> instance;
    {
        const detail::Visit visit(registry);
        GLYPHCACHE_TRY(validate_call(visit, registry, font));
        Result<Owned<Source>> varied = vary_by_options(registry.face(font).source(), values, allocator());
        GLYPHCACHE_TRY(varied);
        instance = std::move(*varied);
    }
    return add(name, std::move(instance));
}

GLYPHCACHE_COLD GLYPHCACHE_API Result<std::size_t>
Fonts::find_instances(Font font, detail::Callback<void(std::string_view, View<const Variation>)> found) {
    detail::Registry& registry = state_->registry();
    const detail::Visit visit(registry);
    GLYPHCACHE_TRY(validate_call(visit, registry, font));
    std::size_t count = 0;
    for (detail::NamedInstances instances(registry.face(font).source(), allocator()); instances.next(); ++count)
        found(instances.name(), instances.values());
    return count;
}

} // namespace v0
} // namespace glyphcache
