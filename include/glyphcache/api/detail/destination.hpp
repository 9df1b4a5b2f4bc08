// Lets every drawing call take either a batch or any callable that takes quads.
#pragma once

#include "../batch.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Where quads go: straight into a batch, or to a callable that is given them afterwards, from a batch of ours.
struct Destination {
    AnyBatch* batch = nullptr;
    void (*deliver)(const Destination&, const InstanceBatch&) = nullptr;
};

template <class Sink> struct CallableDestination : Destination {
    explicit CallableDestination(Sink& callable) : sink(callable) {
        deliver = [](const Destination& self, const InstanceBatch& quads) {
            Sink& to = static_cast<const CallableDestination&>(self).sink;
            const QuadBuffer& buffer = buffer_of(quads).settled();
            for (const Run run : buffer.runs()) {
                for (std::size_t index = run.first; index < run.first + run.count; ++index)
                    to(buffer.quad<Form::instance>(run, index));
            }
        };
    }
    Sink& sink;
};

template <class Sink> auto destination_of(Sink& sink) {
    if constexpr (std::is_base_of_v<AnyBatch, Sink>)
        return Destination{&sink};
    else
        return CallableDestination<Sink>(sink);
}

} // namespace detail
} // namespace v0
} // namespace glyphcache
