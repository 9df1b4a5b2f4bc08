// Draws a layout in motion: finds each letter's picture on the ladder, and hands its quad to the stage.
#pragma once

#include "field_emitter.hpp"
#include "ladder.hpp"
#include "stage.hpp"

#include <optional>

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Which pictures a pass over a text takes.
struct Pass {
    When when = When::now;
    int rungs_off = 0; ///< from the nearest
    /// If given, it is told of each picture in place of drawing it.
    const Callback<void(const Stamp&)>* found = nullptr;
};

/// A visitor of LayerWalk.
class Mover {
public:
    /// The options are valid and have motion. `poses` has one for each item that is revealed, or none without a hook.
    Mover(const Easel& easel, QuadBuffer& out, const Layout& layout, Point origin, const DrawValues& options,
          View<const Pose> poses, Vector<EntryId>* used, Pass pass = {})
        : easel_(easel), out_(out), layout_(layout), options_(options), poses_(poses), used_(used), pass_(pass),
          origin_(origin), scale_(easel.store.target().scale), emitter_(easel, out, options, used, pass.when),
          stage_(out, options, emitter_.culling(), origin, moved(text_box(), origin), scale_),
          transform_(options.motion().values.transform), first_(out.size()) {
        if (layout.has_fields()) prepare_fields();
    }

    /// Walks the layout with `visitor`, which is this or passes its calls on to this. After an error, the batch is as
    /// it was.
    template <class Visitor> Result<DrawReport> add_layout(Visitor& visitor) {
        if (!layout_.items.empty()) GLYPHCACHE_TRY(easel_.store.begin_drawing(easel_.fonts));
        DrawValues walked = options_;
        if (!poses_.empty()) walked.clipped = false; // the hook may have brought any letter into view
        const Result<Position> reached =
            LayerWalk<Visitor>(easel_.fonts, layout_, scale_, origin_, walked, visitor).run();
        if (fields_ && !fields_->failure()) failure_ = fields_->failure();
        if (!reached || !failure_) {
            out_.truncate(first_);
            return reached ? failure_.error() : reached.error();
        }
        DrawReport report = emitter_.report();
        if (fields_) add_left_out(fields_->report(), report);
        report.cursor = Cursor(*reached);
        return report;
    }

    void begin_layer() {
        if (!pass_.found) emitter_.begin_layer();
    }

    Result<void> choose(const Brush& brush) {
        brush_ = brush;
        table_ = nullptr;
        if (is_field()) return fields_->choose(brush);
        return easel_.store.target().validate(brush.size, brush.look);
    }

    std::size_t add_glyphs(const Layout&, const GlyphStretch& stretch) {
        if (is_field()) return add_fields(stretch);
        for (std::size_t index = stretch.first; index < stretch.end; ++index) {
            if (!layout_.items[index].visible() || pose_of(index).opacity == 0) continue;
            if (!take(pose_of(index))) return index;
            if (colour_.a != 0 && !add_glyph(index, stretch)) return index;
        }
        return stretch.end;
    }

    /// With a hook, each letter takes its own part of the bar along.
    bool add_bar(const Bar& bar) {
        Box rest = everywhere;
        if (poses_.empty()) return add_part(bar, still_, rest);
        const auto starts_before = [&](const Line& line) { return line.first_item <= bar.item; };
        const std::size_t first = layout_.lines[last_reached(layout_.lines, starts_before)].first_item;
        const bool right_to_left = (layout_.level_of(bar.item) & 1U) != 0;
        const float offset = brush_.offset.x / scale_;
        for (std::size_t item = bar.item; !rest.empty(); --item) {
            const bool is_aside = layout_.is_in_reading(item) != layout_.is_in_reading(bar.item);
            if (item != first && (layout_.items[item].is(Item::continues_cluster) || is_aside)) continue;
            const Pose& pose = poses_[item];
            const float cut = (right_to_left ? pose.right : pose.left) + offset;
            const double beyond = right_to_left ? bar.right - double{cut * scale_} : double{cut * scale_} - bar.left;
            Box part = rest;
            if (item == first || beyond < 1)
                rest = {};
            else if (right_to_left)
                part.right = rest.left = greater(cut, rest.left);
            else
                part.left = rest.right = lesser(cut, rest.right);
            if (pose.opacity != 0 && !add_part(bar, pose, part)) return false;
        }
        return true;
    }

private:
    [[nodiscard]] const Pose& pose_of(std::size_t item) const {
        if (item < poses_.size()) return poses_[item];
        if (poses_.empty()) return still_;
        // It stands in for one of the last letters that are revealed, in place of their ligature.
        std::size_t posed = poses_.size() - 1;
        while (posed != 0 && layout_.items[posed].offset() > layout_.items[item].offset()) --posed;
        return poses_[posed];
    }

    /// From the origin. A run of the user's glyphs has not been measured.
    [[nodiscard]] Box text_box() const {
        if (!options_.motion().values.has_gradient || !layout_.is_placed_run()) return layout_.metrics.box;
        const ResolvedStyle& style = layout_.styles[0];
        Box around;
        for (std::size_t index = 0; index < layout_.items.size(); ++index) {
            const double y = layout_.lines[0].top + double{layout_.shift_of(index).y};
            around = enclosing(around,
                               {static_cast<float>(layout_.items[index].x()), static_cast<float>(y - style.box.above),
                                static_cast<float>(layout_.right_of(index)), static_cast<float>(y + style.box.below)});
        }
        return around;
    }

    bool fail(const Error& error) {
        failure_ = error;
        return false;
    }

    /// Finds the table of the brush as a letter needs it. False after an error.
    bool take(const Pose& pose) {
        if (table_ && poses_.empty()) return true;
        const bool is_fill = !brush_.look.silhouette;
        const bool snaps = brush_.snapping.phases != 0 && !is_transformed_ && pose.placement.is_shift();
        const int nearest = Ladder::nearest_rung(transform_ * pose.placement.transform);
        const int rung = Ladder::within_reach(nearest + pass_.rungs_off, easel_.store, brush_.size, brush_.look);
        const bool is_recoloured = is_fill && pose.is_recoloured;
        stage_.set(pose, is_fill, snaps);
        colour_ = is_recoloured ? faded(pose.colour, brush_.opacity) : brush_.colour;
        if (table_ && rung == rung_ && snaps == (snapping_.phases != 0) && is_recoloured == is_recoloured_) return true;

        rung_ = rung;
        zoom_ = Ladder::zoom_of(rung);
        is_recoloured_ = is_recoloured;
        Brush brush = Ladder::zoomed(brush_, zoom_);
        if (!snaps) brush.snapping.phases = 0;
        if (is_recoloured) brush.look.mode = ColourMode::tinted; // or a rainbow would bake new pictures for ever
        snapping_ = brush.snapping;
        table_ = easel_.tables.find(easel_.fonts, easel_.store, brush);
        return table_ || fail(brush.request(easel_.store.target()).error());
    }

    [[nodiscard]] Request request() const { return table_->request.in_colour(colour_).with_code(*brush_.code); }

    /// From the texels of a picture, counted from a pen on the device, to logical pixels.
    [[nodiscard]] Box placed(Box texels, Point pen) const {
        return scaled(moved(scaled(texels, 1 / zoom_), pen), 1 / scale_);
    }

    bool add(const Unplaced& unplaced) { return stage_.add(unplaced) || fail(needs_corners()); }

    /// False to stop.
    bool add_glyph(std::size_t index, const GlyphStretch& stretch) {
        const Item& item = layout_.items[index];
        const CharacterTable& characters = *table_->characters;
        if (characters[item.character()].is_bare_space()) return true;
        const Point shift = layout_.shift_of(index);
        const DevicePen pen = snapping_.pen((item.x() + double{shift.x}) * double{scale_} + stretch.x);
        const Point at{pen.x, snapping_.whole(stretch.baseline + double{shift.y} * double{scale_})};
        Store& store = easel_.store;
        const std::uint32_t place =
            easel_.tables.place_of(*table_, std::size_t{item.character()} * table_->phases + pen.phase);
        ReadyQuad quad = easel_.tables.quad_at(place);
        if (quad.finish == ReadyQuad::unfilled || pass_.found) {
            const Request wanted = request_for(request(), characters, item.character(), pen.phase, table_->phases);
            const Rect picture = options_.culls() ? store.rect_of(easel_.fonts, wanted) : Rect();
            if (!picture.empty() && stage_.hides(placed(widened(to_box(picture), snapping_.margin()), at))) return true;
            if (pass_.found) return tell({wanted, at, 0, index});
            const Fetched fetched = emitter_.fetch(wanted);
            quad = easel_.tables.fill(*table_, place, store, fetched);
            if (quad.shows == 0) return !emitter_.stops(fetched);
        } else if (quad.shows == 0) {
            return true;
        } else {
            if (stage_.hides(placed(table_->box_of(quad), at))) return true;
            store.touch(quad.entry);
            store.count_hits(1);
        }
        if (used_) used_->push_back(quad.entry);
        if (quad.finish != table_->finish) QuadTables::set_finish(*table_, store, quad.finish);
        const Texture& texture = table_->texture;
        const Box box = placed(table_->box_of(quad), at);
        return add(
            {{texture.page, texture.format, texture.size, box, quad.uv, bit_cast<Colour>(table_->quad_colour(colour_))},
             box,
             quad.finish % 2 != 0});
    }

    [[nodiscard]] bool tell(const Stamp& stamp) const {
        (*pass_.found)(stamp);
        return true;
    }

    /// A solid bar is as thick as the unmoved one, times the zoom. Where that is less than a texel, it is fainter
    /// instead, by the opacity that this returns.
    float fit_to_texels(Bar& zoomed, double unmoved, const Pose& pose) const {
        const double thickness = static_cast<double>(snapped(greater(unmoved, 1.0))) * double{zoom_};
        // Along a diagonal, a bilinear filter would beat against a line of one texel, by up to a tenth of its ink.
        const Point along = (transform_ * pose.placement.transform).x_axis;
        const bool is_diagonal = 16 * magnitude(magnitude(along.x) - magnitude(along.y)) < magnitude(along.x);
        zoomed.thickness = static_cast<double>(snapped(greater(thickness, is_diagonal ? 2.0 : 1.0)));
        zoomed.top = (thickness - zoomed.thickness) / 2;
        return thickness < (is_diagonal ? 1.5 : 1.0) ? static_cast<float>(thickness / zoomed.thickness) : 1;
    }

    /// Adds what lies within `part` of a bar. False to stop.
    bool add_part(const Bar& bar, const Pose& pose, Box part) {
        if (is_field()) {
            const bool is_added = take_field(pose) && fields_->add_bar(bar, part);
            return stage_fields(part) && is_added;
        }
        if (!take(pose)) return false;
        Bar zoomed = bar;
        Point pen;
        float opacity = 1;
        if (snapping_.phases == 0) {
            zoomed = bar.times(double{zoom_});
            pen = {static_cast<float>(bar.left), static_cast<float>(bar.top)};
            if (!bar.stamp_for_wave) opacity = fit_to_texels(zoomed, bar.thickness, pose);
        }
        const Colour colour = faded(colour_, opacity);
        const Stamp stamp = stamp_for(request().in_colour(colour), snapping_, zoomed);
        Store& store = easel_.store;
        if (colour.a == 0) return true;
        if (options_.culls()) {
            const Box box =
                placed(widened(stamp.box_of(store.rect_of(easel_.fonts, stamp.request)), snapping_.margin()), pen);
            if (stage_.hides(intersection(box, part))) return true;
        }
        if (pass_.found) return tell(stamp);
        const Fetched fetched = emitter_.fetch(stamp.request);
        if (fetched.entry == 0) return !emitter_.stops(fetched);
        if (used_) used_->push_back(fetched.entry);
        const Rect picture = store.picture_rect(fetched.entry);
        const Box texels = to_box(store.texture_rect(fetched.entry));
        Unplaced unplaced{store.quad_of(fetched.entry, stamp.request), placed(stamp.box_of(picture), pen)};
        const float margin = snapping_.margin_on(store.page(unplaced.quad.page));
        bool is_added = true;
        const auto add_piece = [&](Box in_texels, Box in_picture) {
            unplaced.quad.box = placed(in_texels, pen);
            unplaced.quad.uv = to_uv(moved(in_picture, {texels.left, texels.top}), unplaced.quad.texture_size);
            if (is_added && trim_to(part, unplaced.quad.box, unplaced.quad.uv)) is_added = add(unplaced);
        };
        const Box wanted = poses_.empty() ? emitter_.culling().clip() : part;
        const auto in_stamp = [&](float x) { return (double{x} * double{scale_} - double{pen.x}) * double{zoom_}; };
        stamp.for_each_piece(picture, add_piece, margin, {in_stamp(wanted.left), in_stamp(wanted.right)});
        return is_added;
    }

    // Fields need no ladder. A FieldEmitter writes their quads aside, and they go from there to the stage.

    [[nodiscard]] bool is_field() const { return brush_.field->kind != FieldKind::none; }

    void prepare_fields() {
        Owned<QuadBuffer>& aside = easel_.memory.unplaced;
        if (!aside) aside = make_owned<QuadBuffer>(easel_.fonts.allocator(), Form::field, easel_.fonts.allocator());
        field_options_ = options_;
        if (!poses_.empty()) field_options_.occluders = {};
        if (!poses_.empty() || options_.motion().values.has_gradient) field_options_.clipped = false;
        fields_.emplace(easel_, *aside, field_options_, used_, Ladder::zoom_of(Ladder::nearest_rung(transform_)));
    }

    bool take_field(const Pose& pose) {
        const bool is_fill = !brush_.look.silhouette;
        stage_.set(pose, is_fill, false);
        if (poses_.empty() || !is_fill) return true;
        Brush brush = brush_;
        if (pose.is_recoloured) brush.colour = faded(pose.colour, brush_.opacity);
        if (pose.is_recoloured) brush.look.mode = ColourMode::tinted;
        const Result<void> chosen = fields_->choose(brush);
        return chosen || fail(chosen.error());
    }

    std::size_t add_fields(const GlyphStretch& stretch) {
        for (GlyphStretch part = stretch; part.first < stretch.end; part.first = part.end) {
            part.end = lesser<std::size_t>(stretch.end, part.first + (poses_.empty() ? 64 : 1));
            if (pose_of(part.first).opacity == 0) continue;
            if (!take_field(pose_of(part.first))) return part.first;
            if (!poses_.empty() && stage_.hides(around_pen(part))) continue;
            const std::size_t reached = fields_->add_glyphs(layout_, part);
            if (!stage_fields(everywhere) || reached != part.end) return lesser(reached, part.end - 1);
        }
        return stretch.end;
    }

    /// All that the stretch's first glyph can cover.
    [[nodiscard]] Box around_pen(const GlyphStretch& stretch) const {
        const auto x = static_cast<float>(layout_.items[stretch.first].x() + stretch.x / double{scale_});
        const auto y = static_cast<float>(stretch.baseline / double{scale_});
        return widened({x, y, x, y}, static_cast<float>(layout_.reach()));
    }

    /// Takes what lies within `part` of the quads that are aside. False after an error.
    bool stage_fields(Box part) {
        QuadBuffer& aside = *easel_.memory.unplaced;
        const auto* const vertices = reinterpret_cast<const FieldVertex*>(aside.bytes());
        bool is_added = true;
        for (const Run& run : aside.runs()) {
            for (std::size_t index = run.first; is_added && index < run.first + run.count; ++index) {
                Quad quad = aside.quad<Form::field>(run, index);
                const FieldShading shading = vertices[4 * index].shading;
                const float texel =
                    quad.box.height() / (quad.uv.height() * static_cast<float>(run.texture_size.height));
                const Box ink = widened(quad.box, -static_cast<float>(shading.range) / 256 / 2 * texel);
                const bool own_colours = shading.range == 0 && !is_mask(run.format);
                if (trim_to(part, quad.box, quad.uv) && !stage_.hides(quad.box))
                    is_added = add({quad, ink, own_colours, shading});
            }
        }
        aside.truncate(0);
        return is_added;
    }

    static void add_left_out(const DrawReport& from, DrawReport& to) {
        to.dropped += from.dropped;
        to.too_large += from.too_large;
        to.deferred += from.deferred;
        to.damaged += from.damaged;
        to.full_of_colours |= from.full_of_colours;
    }

    const Easel& easel_;
    QuadBuffer& out_;
    const Layout& layout_;
    const DrawValues& options_;
    View<const Pose> poses_;
    Vector<EntryId>* used_;
    Pass pass_;
    Point origin_;
    float scale_;
    Emitter emitter_; // fetches, and keeps the report
    Stage stage_;
    Transform transform_;
    std::size_t first_;
    bool is_transformed_ = !Placement{transform_, {}}.is_shift();
    Pose still_;
    Result<void> failure_;
    DrawValues field_options_;
    std::optional<FieldEmitter> fields_;
    Brush brush_{};
    QuadTable* table_ = nullptr; // these six are of the brush and the pose
    int rung_ = 0;
    float zoom_ = 1;
    Snapping snapping_;
    Colour colour_;
    bool is_recoloured_ = false;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
