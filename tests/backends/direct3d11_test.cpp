// The Direct3D 11 back end. `tools/dev cross direct3d11` runs it under Wine.
#include "support/shader_scenes.hpp"

// After the scenes, since windows.h has a macro named `small`.
#include "../../examples/common/d3d_gpu.hpp"

#include <glyphcache/backends/direct3d11.hpp>

namespace {

using namespace test;

constexpr DXGI_FORMAT unorm = DXGI_FORMAT_R8G8B8A8_UNORM;

enum class Way { plain, instances, deferred };

/// Opening a device takes Wine longer than any scene does.
const D3dGpu& shared_gpu() {
    static const D3dGpu* const gpu = new D3dGpu;
    return *gpu;
}

ULONG references(IUnknown* object) {
    object->AddRef();
    return object->Release();
}

bool says(const gc::Result<void>& result, const char* words) {
    return !result && std::strstr(result.error().message(), words) != nullptr;
}

struct D3dDevice final : ShaderDevice {
    explicit D3dDevice(Way its_way = Way::plain, const D3dGpu& its_gpu = shared_gpu(),
                       const gc::Allocator& allocator = {})
        : way(its_way), gpu(its_gpu), context(open_context()), backend(gpu.device.Get(), context.Get(), allocator) {
        use_screen(unorm);
    }
    ~D3dDevice() override { context->ClearState(); }

    ComPtr<ID3D11DeviceContext> open_context() const {
        ComPtr<ID3D11DeviceContext> opened = gpu.context;
        if (way == Way::deferred) or_throw(gpu.device->CreateDeferredContext(0, opened.ReleaseAndGetAddressOf()));
        return opened;
    }
    void use_screen(DXGI_FORMAT format) {
        screen = gpu.make_texture(screen_size, format, D3D11_BIND_RENDER_TARGET);
        gpu.begin(context.Get(), screen.Get(), ground);
    }
    /// Reads the screen, and clears it.
    gc::Image take_screen() {
        if (way == Way::deferred) {
            ComPtr<ID3D11CommandList> list;
            or_throw(context->FinishCommandList(FALSE, &list));
            gpu.context->ExecuteCommandList(list.Get(), FALSE);
        }
        gc::Image image = gpu.read(screen.Get());
        gpu.begin(context.Get(), screen.Get(), ground);
        return image;
    }
    template <class BatchType> gc::Image show_any(const BatchType& batch) {
        must(backend.draw(batch));
        return take_screen();
    }
    ComPtr<ID3D11ShaderResourceView> make_view(DXGI_FORMAT format, gc::ImageView texels) const {
        ComPtr<ID3D11ShaderResourceView> view;
        or_throw(gpu.device->CreateShaderResourceView(
            gpu.make_texture(texels.size(), format, D3D11_BIND_SHADER_RESOURCE, texels.pixels).Get(), nullptr, &view));
        return view;
    }
    void adopt_as(DXGI_FORMAT format, gc::ImageView texels) { must(backend.adopt(0, make_view(format, texels).Get())); }

    gc::FlushReport flush(gc::Cache& cache) override { return backend.flush(cache); }
    gc::Result<void> last_error() override { return backend.last_error(); }
    void lose() override { backend.release(); }
    void adopt(gc::ImageView texels) override { adopt_as(unorm, texels); }
    void adopt_srgb(gc::ImageView texels) override { adopt_as(DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, texels); }
    void use_srgb_screen() override { use_screen(DXGI_FORMAT_R8G8B8A8_UNORM_SRGB); }

    gc::Image show(const gc::Batch& batch, float scale) override {
        backend.set_scale(scale);
        if (way != Way::instances) return show_any(batch);
        gc::InstanceBatch compact;
        compact.append(batch);
        return show_any(compact);
    }
    gc::Image show_fields(const gc::FieldBatch& batch, const float* matrix) override {
        backend.set_transform(matrix);
        return show_any(batch);
    }

    Way way;
    const D3dGpu& gpu;
    ComPtr<ID3D11DeviceContext> context;
    ComPtr<ID3D11Texture2D> screen;
    gc::Direct3d11Backend backend;
};

ComPtr<ID3DBlob> compile(const std::string& source, const char* profile) {
    ComPtr<ID3DBlob> code;
    or_throw(
        D3DCompile(source.data(), source.size(), nullptr, nullptr, nullptr, "main", profile, 0, 0, &code, nullptr));
    return code;
}

ComPtr<ID3D11Buffer> make_buffer(const D3dDevice& device, UINT use) {
    const D3D11_BUFFER_DESC whole{1024, D3D11_USAGE_DEFAULT, use, 0, 0, 0};
    ComPtr<ID3D11Buffer> made;
    or_throw(device.gpu.device->CreateBuffer(&whole, nullptr, &made));
    return made;
}

void set_rasteriser(const D3dDevice& device, const D3D11_RASTERIZER_DESC& wanted) {
    ComPtr<ID3D11RasterizerState> made;
    or_throw(device.gpu.device->CreateRasterizerState(&wanted, &made));
    device.context->RSSetState(made.Get());
}

/// It subtracts.
void set_blending(const D3dDevice& device, UINT8 mask) {
    D3D11_BLEND_DESC wanted{TRUE, FALSE, {}};
    wanted.RenderTarget[0] = {TRUE,
                              D3D11_BLEND_ONE,
                              D3D11_BLEND_ONE,
                              D3D11_BLEND_OP_SUBTRACT,
                              D3D11_BLEND_ONE,
                              D3D11_BLEND_ONE,
                              D3D11_BLEND_OP_SUBTRACT,
                              mask};
    ComPtr<ID3D11BlendState> made;
    or_throw(device.gpu.device->CreateBlendState(&wanted, &made));
    const float factor[] = {1, 0, 1, 0};
    device.context->OMSetBlendState(made.Get(), factor, 0xFF);
}

/// The depth test never passes. The stencil holds 7, and passes if that is the reference.
void set_tests(const D3dDevice& device, UINT reference) {
    ComPtr<ID3D11DepthStencilView> buffer;
    or_throw(device.gpu.device->CreateDepthStencilView(
        device.gpu.make_texture(screen_size, DXGI_FORMAT_D24_UNORM_S8_UINT, D3D11_BIND_DEPTH_STENCIL).Get(), nullptr,
        &buffer));
    device.context->ClearDepthStencilView(buffer.Get(), D3D11_CLEAR_DEPTH | D3D11_CLEAR_STENCIL, 1, 7);
    ComPtr<ID3D11RenderTargetView> target;
    device.context->OMGetRenderTargets(1, &target, nullptr);
    device.context->OMSetRenderTargets(1, target.GetAddressOf(), buffer.Get());

    const D3D11_STENCIL_OP keep = D3D11_STENCIL_OP_KEEP;
    const D3D11_DEPTH_STENCILOP_DESC equal{keep, keep, keep, D3D11_COMPARISON_EQUAL};
    const D3D11_DEPTH_STENCIL_DESC wanted{
        TRUE, D3D11_DEPTH_WRITE_MASK_ALL, D3D11_COMPARISON_NEVER, TRUE, 0xFF, 0xFF, equal, equal};
    ComPtr<ID3D11DepthStencilState> made;
    or_throw(device.gpu.device->CreateDepthStencilState(&wanted, &made));
    device.context->OMSetDepthStencilState(made.Get(), reference);
}

/// Sets everything that the back end uses to something that would spoil its picture.
void disturb_state(const D3dDevice& device) {
    ID3D11Device& maker = *device.gpu.device.Get();
    ComPtr<ID3D11DeviceContext1> context;
    or_throw(device.context.As(&context));
    const auto vertex_code = compile("float4 main(float4 at : P) : SV_Position { return at; }", "vs_4_0");
    const auto pixel_code = compile("float4 main() : SV_Target { return float4(1, 0, 1, 1); }", "ps_4_0");
    ComPtr<ID3D11VertexShader> vertex;
    ComPtr<ID3D11PixelShader> pixel;
    ComPtr<ID3D11GeometryShader> geometry;
    ComPtr<ID3D11InputLayout> input;
    const void* const code = vertex_code->GetBufferPointer();
    const SIZE_T size = vertex_code->GetBufferSize();
    or_throw(maker.CreateVertexShader(code, size, nullptr, &vertex));
    or_throw(maker.CreatePixelShader(pixel_code->GetBufferPointer(), pixel_code->GetBufferSize(), nullptr, &pixel));
    const D3D11_SO_DECLARATION_ENTRY position{0, "SV_Position", 0, 0, 4, 0};
    or_throw(maker.CreateGeometryShaderWithStreamOutput(code, size, &position, 1, nullptr, 0,
                                                        D3D11_SO_NO_RASTERIZED_STREAM, nullptr, &geometry));
    const D3D11_INPUT_ELEMENT_DESC element{"P", 0, DXGI_FORMAT_R32_FLOAT, 0, 0, D3D11_INPUT_PER_VERTEX_DATA, 0};
    or_throw(maker.CreateInputLayout(&element, 1, code, size, &input));
    context->VSSetShader(vertex.Get(), nullptr, 0);
    context->PSSetShader(pixel.Get(), nullptr, 0);
    context->GSSetShader(geometry.Get(), nullptr, 0);
    context->IASetInputLayout(input.Get());
    context->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_LINELIST);

    const UINT sixteen = 16;
    const UINT thirty_two = 32;
    context->IASetVertexBuffers(0, 1, make_buffer(device, D3D11_BIND_VERTEX_BUFFER).GetAddressOf(), &sixteen,
                                &thirty_two);
    context->VSSetConstantBuffers1(0, 1, make_buffer(device, D3D11_BIND_CONSTANT_BUFFER).GetAddressOf(), &sixteen,
                                   &thirty_two);
    context->PSSetConstantBuffers(0, 1, make_buffer(device, D3D11_BIND_CONSTANT_BUFFER).GetAddressOf());
    context->PSSetShaderResources(0, 1, device.make_view(unorm, sprite_sheet({4, 4}).view()).GetAddressOf());
    D3D11_SAMPLER_DESC mirror{};
    mirror.AddressU = mirror.AddressV = mirror.AddressW = D3D11_TEXTURE_ADDRESS_MIRROR;
    ComPtr<ID3D11SamplerState> sampler;
    or_throw(maker.CreateSamplerState(&mirror, &sampler));
    context->PSSetSamplers(0, 1, sampler.GetAddressOf());

    set_rasteriser(device, {D3D11_FILL_WIREFRAME, D3D11_CULL_FRONT, FALSE, 0, 0, 0, TRUE, FALSE, FALSE, FALSE});
    set_blending(device, D3D11_COLOR_WRITE_ENABLE_ALL);
    set_tests(device, 7);
}

/// Each object's address and count of references, and every number.
std::vector<std::uintptr_t> read_state(const D3dDevice& device) {
    std::vector<std::uintptr_t> state;
    const auto note = [&](auto* object) {
        REQUIRE(object);
        state.push_back(reinterpret_cast<std::uintptr_t>(object));
        state.push_back(object->Release());
    };
    ComPtr<ID3D11DeviceContext1> context;
    or_throw(device.context.As(&context));
    UINT numbers[8] = {};
    D3D11_PRIMITIVE_TOPOLOGY topology{};
    float factor[4] = {};
    ID3D11Buffer* buffers[3];
    ID3D11InputLayout* input;
    ID3D11VertexShader* vertex;
    ID3D11GeometryShader* geometry;
    ID3D11PixelShader* pixel;
    ID3D11ShaderResourceView* view;
    ID3D11SamplerState* sampler;
    ID3D11RasterizerState* rasteriser;
    ID3D11BlendState* blend;
    ID3D11DepthStencilState* tests;
    context->IAGetPrimitiveTopology(&topology);
    context->IAGetVertexBuffers(0, 1, &buffers[0], &numbers[0], &numbers[1]);
    context->VSGetConstantBuffers1(0, 1, &buffers[1], &numbers[2], &numbers[3]);
    context->PSGetConstantBuffers1(0, 1, &buffers[2], &numbers[4], &numbers[5]);
    context->IAGetInputLayout(&input);
    context->VSGetShader(&vertex, nullptr, nullptr);
    context->GSGetShader(&geometry, nullptr, nullptr);
    context->PSGetShader(&pixel, nullptr, nullptr);
    context->PSGetShaderResources(0, 1, &view);
    context->PSGetSamplers(0, 1, &sampler);
    context->RSGetState(&rasteriser);
    context->OMGetBlendState(&blend, factor, &numbers[6]);
    context->OMGetDepthStencilState(&tests, &numbers[7]);
    for (IUnknown* object : std::initializer_list<IUnknown*>{buffers[0], buffers[1], buffers[2], input, vertex,
                                                             geometry, pixel, view, sampler, rasteriser, blend, tests})
        note(object);
    state.insert(state.end(), std::begin(numbers), std::end(numbers));
    state.insert(state.end(), {std::uintptr_t(topology), std::uintptr_t(factor[0]), std::uintptr_t(factor[1])});
    return state;
}

} // namespace

TEST_CASE("Direct3D draws what the software back end does") {
    compare_all_scenes([] { return std::make_unique<D3dDevice>(); });
}
TEST_CASE("Direct3D draws instances as they are") {
    compare_all_scenes([] { return std::make_unique<D3dDevice>(Way::instances); });
}
TEST_CASE("Direct3D draws the same through a deferred context") {
    compare_all_scenes([] { return std::make_unique<D3dDevice>(Way::deferred); });
}

TEST_CASE("Direct3D draws motion, long runs, fields and sRGB") {
    compare_shader_scenes([] { return std::make_unique<D3dDevice>(); });
    SUBCASE("square pixels") {
        D3dDevice device;
        device.backend.set_filter(gc::Filter::nearest);
        check_nearest_filter(device);
        device.backend.set_scale(1);
        check_adopted_fields(device);
    }
    SUBCASE("an adopted texture in the other byte order") {
        D3dDevice device;
        Scene scene(gc::Page(256, 256));
        device.adopt_as(DXGI_FORMAT_B8G8R8A8_UNORM, sprite_sheet({256, 256}).view());
        draw_sampler(scene);
        present_and_compare(device, scene);
    }
}

TEST_CASE("feature level 10.0 is enough, and a lower one is refused by name") {
    const D3D_FEATURE_LEVEL levels[] = {D3D_FEATURE_LEVEL_10_0, D3D_FEATURE_LEVEL_9_3};
    const D3dGpu ten(&levels[0]);
    D3dDevice device(Way::plain, ten);
    check_fields(device, gc::FieldKind::mtsdf);
    CHECK(says(device.backend.adopt(0, D3dDevice().make_view(unorm, empty_screen().view()).Get()), "another device"));

    const D3dGpu nine(&levels[1]);
    CHECK(says(gc::Direct3d11Backend(nine.device.Get(), nine.context.Get()).draw(gc::Batch()), "feature level"));
}

TEST_CASE("many batches in a frame each keep their own quads, as the buffer fills and starts again") {
    for (const Way way : {Way::plain, Way::deferred}) {
        D3dDevice device(way);
        Scene scene;
        gc::Batch all;
        for (int line = 0; line < 12; ++line) {
            const auto at = static_cast<float>(13 * line);
            scene.draw("Line " + std::to_string(line), {at, at}, gc::Style(scene.font, 11));
            all.append(scene.batch);
            for (int i = 0; i < 100 * line; ++i) scene.batch.add(sprite(0, {512, 512}, {0, 0, 1, 1}, {-9, -9}));
            CHECK(device.flush(scene.cache).complete());
            must(device.backend.draw(scene.batch));
            scene.batch.clear();
        }
        CHECK(difference(device.take_screen().view(), expected_screen(scene.cache, all).view()) <= 2);
    }
}

TEST_CASE("the host's state neither spoils the picture nor is changed") {
    D3dDevice device;
    Scene scene;
    disturb_state(device);
    const std::vector<std::uintptr_t> before = read_state(device);
    draw_sampler(scene);
    present_and_compare(device, scene);
    CHECK(read_state(device) == before);
}

TEST_CASE("text follows the viewport, the scissor and stencil tests, and the colour mask") {
    D3dDevice device;
    Scene scene;
    const gc::Style style(scene.font, 30);
    scene.draw("Moved", {10, 50}, style, gc::DrawOptions().clip({0, 0, 60, 160}));
    gc::TriangleBatch at_origin;
    must(gc::draw(scene.cache, at_origin, "Moved", {0, 0}, style));
    CHECK(device.backend.flush(scene.cache, gc::FlushOptions().row_alignment(256)).complete());
    const gc::Image expected = expected_screen(scene.cache, scene.batch);

    SUBCASE("the viewport and the scissor") {
        const D3D11_VIEWPORT view{10, 50, 200, 100, 0, 1};
        const D3D11_RECT scissor{0, 0, 60, 160};
        device.context->RSSetViewports(1, &view);
        device.context->RSSetScissorRects(1, &scissor);
        set_rasteriser(device, {D3D11_FILL_SOLID, D3D11_CULL_BACK, FALSE, 0, 0, 0, TRUE, TRUE, FALSE, FALSE});
        CHECK(difference(device.show_any(at_origin).view(), expected.view()) <= 2);
    }
    SUBCASE("a stencil test that fails") {
        set_tests(device, 6);
        CHECK(difference(device.show(scene.batch, 1).view(), empty_screen().view()) == 0);
    }
    SUBCASE("a mask of green") {
        set_blending(device, D3D11_COLOR_WRITE_ENABLE_GREEN);
        const gc::Image green = painted(screen_size, [&](int x, int y) {
            return gc::Colour{ground.r, expected.view().at(x, y)[1], ground.b, 255};
        });
        CHECK(difference(device.show(scene.batch, 1).view(), green.view()) <= 2);
    }
}

TEST_CASE("a warm frame allocates nothing, and the destructor gives back all memory and references") {
    CountingHeap heap;
    const ULONG of_device = references(shared_gpu().device.Get());
    {
        D3dDevice device(Way::plain, shared_gpu(), heap.allocator());
        const auto view = device.make_view(DXGI_FORMAT_B8G8R8A8_UNORM, sprite_sheet({256, 256}).view());
        must(device.backend.adopt(0, view.Get()));
        CHECK(device.backend.texture(0) == view.Get());
        Scene scene(gc::Page(256, 256));
        for (int frame = 0; frame < 3; ++frame) {
            const std::size_t before = heap.allocations;
            draw_sampler(scene);
            present_and_compare(device, scene);
            CHECK((heap.allocations == before) == (frame > 0));
        }
        {
            const gc::Direct3d11Backend moved = std::move(device.backend);
            CHECK(references(view.Get()) == 2);
        }
        CHECK(references(view.Get()) == 1);
    }
    CHECK(heap.bytes == 0);
    CHECK(references(shared_gpu().device.Get()) == of_device);
}

TEST_CASE("misuse is refused by name, and no upload is lost") {
    D3dDevice device;
    gc::Direct3d11Backend& backend = device.backend;
    Scene scene;
    draw_sampler(scene);
    gc::Direct3d11Backend without_device(nullptr, nullptr);
    CHECK_FALSE(without_device.flush(scene.cache).complete());
    CHECK(says(without_device.last_error(), "null"));
    CHECK(outcome(backend.draw(scene.batch)) == "no_page");

    const gc::Image texels = sprite_sheet({8, 8});
    CHECK(says(backend.adopt(0, nullptr), "null"));
    CHECK(outcome(backend.adopt(0, device.make_view(DXGI_FORMAT_R32_FLOAT, texels.view()).Get())) ==
          "unsupported_format");
    CHECK(outcome(backend.adopt(~0U, device.make_view(unorm, texels.view()).Get())) == "limit_exceeded");
    const auto adopt_changed = [&](UINT layers, D3D11_USAGE usage, UINT access) {
        const D3D11_TEXTURE2D_DESC whole{8, 8, 1, layers, unorm, {1, 0}, usage, D3D11_BIND_SHADER_RESOURCE, access, 0};
        ComPtr<ID3D11Texture2D> texture;
        ComPtr<ID3D11ShaderResourceView> view;
        or_throw(device.gpu.device->CreateTexture2D(&whole, nullptr, &texture));
        or_throw(device.gpu.device->CreateShaderResourceView(texture.Get(), nullptr, &view));
        return backend.adopt(0, view.Get());
    };
    CHECK(says(adopt_changed(2, D3D11_USAGE_DEFAULT, 0), "plain 2D texture"));
    CHECK(says(adopt_changed(1, D3D11_USAGE_DYNAMIC, D3D11_CPU_ACCESS_WRITE), "D3D11_USAGE_DEFAULT"));
    CHECK_FALSE(backend.upload({1, {}, nullptr, 0, gc::PixelFormat::a8, {1 << 20, 1}, 1}));
    CHECK(outcome(backend.last_error()) == "limit_exceeded");

    CHECK(device.flush(scene.cache).complete());
    device.context->RSSetViewports(0, nullptr);
    CHECK(says(backend.draw(scene.batch), "no viewport"));
    device.context->ClearState();
    CHECK(says(backend.draw(scene.batch), "no render target"));
    device.use_screen(unorm);
    present_and_compare(device, scene);
}
