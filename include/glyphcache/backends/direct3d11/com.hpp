// References to Direct3D's objects, and its errors as ours.
#pragma once

#include "../../glyphcache.hpp"

#include <d3d11_1.h>

namespace glyphcache {
inline namespace v0 {
namespace d3d_detail {

/// Holds one reference, or none.
template <class T> class Com {
public:
    Com() = default;
    Com(const Com& other) : object_(other.object_) {
        if (object_) object_->AddRef();
    }
    Com(Com&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
    Com& operator=(Com other) noexcept {
        std::swap(object_, other.object_);
        return *this;
    }
    ~Com() {
        if (object_) object_->Release();
    }

    /// Null if the object is of another kind.
    static Com from(IUnknown& object) {
        Com found;
        object.QueryInterface(__uuidof(T), reinterpret_cast<void**>(found.out()));
        return found;
    }

    /// Lets go, and gives the place for a call to put a new reference.
    T** out() {
        *this = {};
        return &object_;
    }
    [[nodiscard]] T* get() const { return object_; }
    /// For calls that take an array.
    [[nodiscard]] T* const* list() const { return &object_; }
    T* operator->() const { return object_; }
    explicit operator bool() const { return object_ != nullptr; }

private:
    T* object_ = nullptr;
};

inline Result<void> succeeded(HRESULT result, const char* what) {
    if (result >= 0) return {};
    const bool is_lost = result == DXGI_ERROR_DEVICE_REMOVED || result == DXGI_ERROR_DEVICE_RESET;
    const char* const cause = is_lost                   ? "the device is lost"
                              : result == E_OUTOFMEMORY ? "it is out of memory"
                                                        : "it refused";
    return Error(Errc::backend_failed, "Direct3D could not %s: %s (HRESULT 0x%08X)", what, cause,
                 static_cast<unsigned>(result));
}

inline bool is_deferred(ID3D11DeviceContext& context) { return context.GetType() == D3D11_DEVICE_CONTEXT_DEFERRED; }

} // namespace d3d_detail
} // namespace v0
} // namespace glyphcache
