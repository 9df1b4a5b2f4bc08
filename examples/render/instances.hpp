// Moves the variable fonts to the --instance and each --axis, whichever loader they came through.
#pragma once

#include "adapters.hpp"
#include "text_input.hpp"

#include <cmath>
#include <set>

/// Each applies to the fonts that have it, so that a variable font can have plain fallbacks.
class InstanceChooser {
public:
    explicit InstanceChooser(const Arguments& flags)
        : instance_(flags.last("instance")), names_weight_(flags.any_of({"bold", "weight"})) {
        for (const Value& axis : flags.all("axis")) {
            const auto [tag, value] = axis.split('=', "TAG=VALUE");
            axes_.push_back({tag, {tag_of(tag), value.number(-32768, 32767)}});
        }
    }

    /// The font to use in place of `font`, or that one.
    gc::Result<gc::Font> choose(gc::Fonts& fonts, gc::Font font, const std::string& path) {
        gc::FontOptions options;
        bool is_named = false;
        GLYPHCACHE_TRY(fonts.list_instances(font, [&](std::string_view name, gc::View<const gc::Variation>) {
            offered_instances_.emplace(name);
            is_named |= instance_ && name == instance_->text;
        }));
        if (is_named) options.instance(instance_->text);
        bool moves = is_named;
        for (const gc::VariationAxis& axis : or_throw(fonts.info(font)).axes) {
            offered_axes_.insert(axis.tag);
            bool is_set = is_named;
            for (const auto& [name, wanted] : axes_) {
                if (wanted.axis != axis.tag) continue;
                options.axis(wanted.axis, wanted.value);
                is_set = moves = true;
            }
            if (!is_set && !names_weight_) warn_unless_regular(axis, path);
        }
        if (!moves) return font;
        gc::Result<gc::Font> instance = fonts.load_instance("", font, options);
        GLYPHCACHE_TRY(fonts.unload(font));
        return instance;
    }

    void require_every_choice() const {
        std::string tags;
        for (const gc::Tag tag : offered_axes_) {
            tags += ' ';
            for (int shift = 24; shift >= 0; shift -= 8) tags += static_cast<char>(tag >> shift);
        }
        for (const auto& [name, wanted] : axes_) {
            if (offered_axes_.count(wanted.axis) == 0)
                name.refuse("an axis of any --font: " + (tags.empty() ? "none is variable" : "there are" + tags));
        }
        if (!instance_ || offered_instances_.count(instance_->text) != 0) return;
        std::string names;
        for (const std::string& name : offered_instances_) names += (names.empty() ? "there are " : ", ") + name;
        instance_->refuse("an instance of any --font: " + (names.empty() ? "none names any" : names));
    }

private:
    /// Many families have their thinnest weight as the default, which looks like a fault.
    static void warn_unless_regular(const gc::VariationAxis& axis, const std::string& path) {
        if (axis.tag != gc::make_tag("wght") || axis.value != axis.default_value || axis.highest < 10) return;
        const float regular = std::clamp(400.0F, axis.lowest, axis.highest);
        if (std::abs(axis.value - regular) < 100) return;
        complain("warning: " + path + " is a variable font whose default weight is " +
                 std::to_string(std::lround(axis.value)) + ", far from regular: add --axis wght=400");
    }

    std::optional<Value> instance_;
    bool names_weight_;
    std::vector<std::pair<Value, gc::Variation>> axes_;
    std::set<gc::Tag> offered_axes_;
    std::set<std::string> offered_instances_;
};
