// A pipeline for each form of quad and each kind of target, made when it is first needed.
#pragma once

#include "../common/quad_stream.hpp"
#include "frames.hpp"
#include "spirv.hpp"

namespace glyphcache {
inline namespace v0 {
namespace vulkan_detail {

/// The push constants of quad.vert and quad.frag.
using Constants = backend_detail::RunConstants;
inline constexpr VkShaderStageFlags both_stages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

/// Owns its modules.
class Stages {
public:
    explicit Stages(const Device& device) : device_(device) {}
    Stages(const Stages&) = delete;
    Stages& operator=(const Stages&) = delete;
    ~Stages() {
        for (const auto& stage : infos) device_.destroy_shader_module(device_.handle, stage.module, device_.callbacks);
    }

    Result<void> make(backend_detail::QuadForm form) {
        using Code = View<const std::uint32_t>;
        const Code vertex[] = {corners_vertex, field_vertex, box_vertex};
        const bool has_fields = form == backend_detail::QuadForm::field_corners;
        GLYPHCACHE_TRY(make(infos[0], VK_SHADER_STAGE_VERTEX_BIT, vertex[static_cast<int>(form)]));
        return make(infos[1], VK_SHADER_STAGE_FRAGMENT_BIT, has_fields ? Code(field_fragment) : Code(picture_fragment));
    }

    VkPipelineShaderStageCreateInfo infos[2] = {};

private:
    Result<void> make(VkPipelineShaderStageCreateInfo& info, VkShaderStageFlagBits stage,
                      View<const std::uint32_t> code) {
        auto source = info_of<VkShaderModuleCreateInfo>(VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
        source.codeSize = code.size() * sizeof code[0];
        source.pCode = code.data();
        info.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
        info.stage = stage;
        info.pName = "main";
        return device_.make(device_.create_shader_module, source, info.module, "make a shader");
    }

    const Device& device_;
};

/// Its `info` points into it, so it must stay where it is made.
struct VertexInput {
    explicit VertexInput(const backend_detail::QuadLayout& layout)
        : binding{0, layout.stride, VK_VERTEX_INPUT_RATE_INSTANCE} {
        constexpr VkFormat formats[] = {VK_FORMAT_R32G32B32A32_SFLOAT, VK_FORMAT_R8G8B8A8_UNORM,
                                        VK_FORMAT_R16G16B16A16_UNORM};
        for (std::uint32_t i = 0; i < layout.count; ++i)
            attributes[i] = {i, 0, formats[static_cast<int>(layout.attributes[i].type)], layout.attributes[i].offset};
        info.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO;
        info.vertexBindingDescriptionCount = 1;
        info.pVertexBindingDescriptions = &binding;
        info.vertexAttributeDescriptionCount = layout.count;
        info.pVertexAttributeDescriptions = attributes;
    }

    VkVertexInputBindingDescription binding;
    VkVertexInputAttributeDescription attributes[backend_detail::QuadLayout::most_attributes] = {};
    VkPipelineVertexInputStateCreateInfo info{};
};

/// Premultiplied blending, with no culling and no depth or stencil test.
GLYPHCACHE_COLD inline Result<VkPipeline> make_pipeline(const Device& device, VkPipelineLayout layout,
                                                        backend_detail::QuadForm form, const VulkanTarget& target) {
    Stages stages(device);
    GLYPHCACHE_TRY(stages.make(form));
    const VertexInput input{backend_detail::QuadLayout(form)};
    auto strip =
        info_of<VkPipelineInputAssemblyStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO);
    strip.topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP;
    auto view = info_of<VkPipelineViewportStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO);
    view.viewportCount = view.scissorCount = 1;
    auto raster =
        info_of<VkPipelineRasterizationStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO);
    raster.lineWidth = 1;
    auto samples =
        info_of<VkPipelineMultisampleStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO);
    samples.rasterizationSamples = target.samples;
    const auto no_tests =
        info_of<VkPipelineDepthStencilStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO);

    VkPipelineColorBlendAttachmentState over{};
    over.blendEnable = VK_TRUE;
    over.srcColorBlendFactor = over.srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE;
    over.dstColorBlendFactor = over.dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA;
    over.colorWriteMask =
        VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT;
    auto blend = info_of<VkPipelineColorBlendStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO);
    blend.attachmentCount = 1;
    blend.pAttachments = &over;

    const VkDynamicState states[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    auto changing = info_of<VkPipelineDynamicStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO);
    changing.dynamicStateCount = 2;
    changing.pDynamicStates = states;
    auto rendering = info_of<VkPipelineRenderingCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO);
    rendering.colorAttachmentCount = 1;
    rendering.pColorAttachmentFormats = &target.format;
    rendering.depthAttachmentFormat = target.depth_format;
    rendering.stencilAttachmentFormat = target.stencil_format;

    auto info = info_of<VkGraphicsPipelineCreateInfo>(VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO);
    info.pNext = target.render_pass ? nullptr : &rendering;
    info.stageCount = 2;
    info.pStages = stages.infos;
    info.pVertexInputState = &input.info;
    info.pInputAssemblyState = &strip;
    info.pViewportState = &view;
    info.pRasterizationState = &raster;
    info.pMultisampleState = &samples;
    info.pDepthStencilState = &no_tests;
    info.pColorBlendState = &blend;
    info.pDynamicState = &changing;
    info.layout = layout;
    info.renderPass = target.render_pass;
    info.subpass = target.subpass;
    VkPipeline made = VK_NULL_HANDLE;
    GLYPHCACHE_TRY(
        succeeded(device.create_graphics_pipelines(device.handle, VK_NULL_HANDLE, 1, &info, device.callbacks, &made),
                  "make a pipeline"));
    return made;
}

/// Keeps those of the latest targets, since a host may make a new render pass whenever its window is resized.
class Pipelines {
public:
    /// Null until a pipeline has been found.
    [[nodiscard]] VkPipelineLayout layout() const { return layout_; }

    Result<VkPipeline> find(const Device& device, Frames& frames, VkDescriptorSetLayout set_layout,
                            backend_detail::QuadForm form, const VulkanTarget& target) {
        if (!layout_) GLYPHCACHE_TRY(make_layout(device, set_layout));
        VkPipeline& pipeline = entry_for(target, frames).pipelines[static_cast<int>(form)];
        if (pipeline) return pipeline;
        Result<VkPipeline> made = make_pipeline(device, layout_, form, target);
        if (made) pipeline = *made;
        return made;
    }

    void release(const Device& device) {
        for (const Entry& entry : entries_) {
            for (const VkPipeline pipeline : entry.pipelines) device.destroy({pipeline});
        }
        device.destroy_pipeline_layout(device.handle, layout_, device.callbacks);
        *this = {};
    }

private:
    struct Entry {
        VulkanTarget target;
        VkPipeline pipelines[backend_detail::quad_forms] = {};
        std::uint64_t last_use = 0;
    };

    static bool are_alike(const VulkanTarget& a, const VulkanTarget& b) {
        return a.format == b.format && a.render_pass == b.render_pass && a.subpass == b.subpass &&
               a.samples == b.samples && a.depth_format == b.depth_format && a.stencil_format == b.stencil_format;
    }

    Entry& entry_for(const VulkanTarget& target, Frames& frames) {
        Entry* oldest = entries_;
        for (Entry& entry : entries_) {
            if (are_alike(entry.target, target)) {
                entry.last_use = ++uses_;
                return entry;
            }
            if (entry.last_use < oldest->last_use) oldest = &entry;
        }
        for (const VkPipeline pipeline : oldest->pipelines) frames.retire({pipeline});
        return *oldest = {target, {}, ++uses_};
    }

    Result<void> make_layout(const Device& device, VkDescriptorSetLayout set_layout) {
        const VkPushConstantRange range{both_stages, 0, sizeof(Constants)};
        auto info = info_of<VkPipelineLayoutCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO);
        info.setLayoutCount = info.pushConstantRangeCount = 1;
        info.pSetLayouts = &set_layout;
        info.pPushConstantRanges = &range;
        return device.make(device.create_pipeline_layout, info, layout_, "make a pipeline layout");
    }

    VkPipelineLayout layout_ = VK_NULL_HANDLE;
    Entry entries_[limits::vulkan_targets];
    std::uint64_t uses_ = 0;
};

} // namespace vulkan_detail
} // namespace v0
} // namespace glyphcache
