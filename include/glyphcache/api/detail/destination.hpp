// Lets every drawing call take either a batch or any callable that takes quads.
#pragma once

#include "../field_batch.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The loops that write each form of quad.
struct Kernels;
const Kernels* indexed_kernels();
const Kernels* triangle_kernels();
const Kernels* instance_kernels();
const Kernels* field_kernels();

template <class BatchType> const Kernels* kernels_for(const BatchType& batch) {
    if constexpr (std::is_base_of_v<Batch, BatchType>) {
        return indexed_kernels();
    } else if constexpr (std::is_base_of_v<TriangleBatch, BatchType>) {
        return triangle_kernels();
    } else if constexpr (std::is_base_of_v<InstanceBatch, BatchType>) {
        return instance_kernels();
    } else {
        const Form form = buffer_of(batch).form();
        return form == Form::indexed    ? indexed_kernels()
               : form == Form::instance ? instance_kernels()
                                        : triangle_kernels();
    }
}

/// Where quads go: straight into a batch, or to a callable that is given them afterwards, from a batch of ours.
struct Destination {
    AnyBatch* batch = nullptr;
    const Kernels* kernels = nullptr;
    void (*deliver)(const Destination&, const AnyBatch&) = nullptr;
};

template <class Sink> struct CallableDestination : Destination {
    explicit CallableDestination(Sink& callable) : sink(callable) {
        if constexpr (takes_corners<Sink>)
            kernels = indexed_kernels();
        else
            kernels = instance_kernels();
        deliver = [](const Destination& self, const AnyBatch& quads) {
            Sink& to = static_cast<const CallableDestination&>(self).sink;
            const QuadBuffer& buffer = buffer_of(quads).settled();
            for (const Run run : buffer.runs()) {
                for (std::size_t index = run.first; index < run.first + run.count; ++index) {
                    if constexpr (takes_corners<Sink>)
                        to(buffer.corners(run, index));
                    else
                        to(buffer.quad<Form::instance>(run, index));
                }
            }
        };
    }
    Sink& sink;
};

template <class Sink> auto destination_of(Sink& sink) {
    if constexpr (std::is_base_of_v<FieldBatch, Sink>)
        return Destination{&base_of(sink), field_kernels()};
    else if constexpr (std::is_base_of_v<AnyBatch, Sink>)
        return Destination{&sink, kernels_for(sink)};
    else
        return CallableDestination<Sink>(sink);
}

} // namespace detail
} // namespace v0
} // namespace glyphcache
