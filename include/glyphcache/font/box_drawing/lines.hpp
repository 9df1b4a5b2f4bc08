// Unicode's Box Drawing block, U+2500 to U+257F.
#pragma once

#include "stencil.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A character is up to four arms, from the middle of the cell to its edges. Where an arm lies depends only on its
/// weight and the cell's size, so it meets its neighbour's.
class BoxLines {
public:
    static void paint(const Stencil& cell, char32_t codepoint) {
        const BoxLines lines(cell, codepoint);
        if (codepoint >= 0x2504 && codepoint <= 0x250B) return lines.paint_dashes(codepoint < 0x2508 ? 3 : 4);
        if (codepoint >= 0x254C && codepoint <= 0x254F) return lines.paint_dashes(2);
        if (codepoint >= 0x256D && codepoint <= 0x2570) return lines.paint_arc();
        if (codepoint == 0x2571 || codepoint == 0x2573) cell.stroke({0, cell.extent().y}, {cell.extent().x, 0});
        if (codepoint == 0x2572 || codepoint == 0x2573) cell.stroke({0, 0}, cell.extent());
        lines.paint_arms();
    }

private:
    enum Arm : unsigned { left, up, right, down };
    enum Weight : char { absent = '.', light = 'l', heavy = 'H', doubled = 'D' };

    BoxLines(const Stencil& cell, char32_t codepoint) : cell_(cell) {
        // Each character's weights to the left, up, to the right and down.
        static constexpr char all[] = "l.l. H.H. .l.l .H.H l.l. H.H. .l.l .H.H l.l. H.H. .l.l .H.H ..ll ..Hl ..lH ..HH "
                                      "l..l H..l l..H H..H .ll. .lH. .Hl. .HH. ll.. Hl.. lH.. HH.. .lll .lHl .Hll .llH "
                                      ".HlH .HHl .lHH .HHH ll.l Hl.l lH.l ll.H lH.H HH.l Hl.H HH.H l.ll H.ll l.Hl H.Hl "
                                      "l.lH H.lH l.HH H.HH lll. Hll. llH. HlH. lHl. HHl. lHH. HHH. llll Hlll llHl HlHl "
                                      "lHll lllH lHlH HHll lHHl HllH llHH HHHl HlHH HHlH lHHH HHHH l.l. H.H. .l.l .H.H "
                                      "D.D. .D.D ..Dl ..lD ..DD D..l l..D D..D .lD. .Dl. .DD. Dl.. lD.. DD.. .lDl .DlD "
                                      ".DDD Dl.l lD.D DD.D D.Dl l.lD D.DD DlD. lDl. DDD. DlDl lDlD DDDD ..ll l..l ll.. "
                                      ".ll. .... .... .... l... .l.. ..l. ...l H... .H.. ..H. ...H l.H. .l.H H.l. .H.l";
        weights_ = all + std::size_t{5} * (codepoint - 0x2500);
    }

    [[nodiscard]] char weight(unsigned arm) const { return weights_[arm % 4]; }
    static bool is_level(unsigned arm) { return arm == left || arm == right; }
    [[nodiscard]] int side_along(unsigned arm) const { return is_level(arm) ? cell_.width() : cell_.height(); }

    /// All are odd or all even, so that they share a centre line.
    [[nodiscard]] int thickness(unsigned arm) const {
        const int thin = cell_.light();
        if (weight(arm) == heavy) return thin + 2 * greater(thin / 2, 1);
        return weight(arm) == doubled ? 3 * thin : weight(arm) == light ? thin : 0;
    }

    void fill_along(unsigned arm, PixelRange along, int thick, std::uint8_t level) const {
        const PixelRange across = PixelRange::centred(side_along((arm + 1) % 4), thick);
        is_level(arm) ? cell_.fill(along, across, level) : cell_.fill(across, along, level);
    }

    /// From the arm's edge to the far side of a line that crosses it.
    void fill_arm(unsigned arm, int thick, int crossing, std::uint8_t level) const {
        const PixelRange middle = PixelRange::centred(side_along(arm), crossing);
        fill_along(arm, arm < right ? PixelRange{0, middle.end} : PixelRange{middle.begin, side_along(arm)}, thick,
                   level);
    }

    void paint_solid(unsigned arm) const {
        const int crossing = greater(greater(thickness(arm + 1), thickness(arm + 3)), cell_.light());
        fill_arm(arm, thickness(arm), crossing, 255);
    }

    /// A double line is a solid one with its middle taken out. A single line then closes or crosses that gap, unless it
    /// ends against the side of a double line that goes straight on.
    void paint_arms() const {
        for (const unsigned arm : {left, up, right, down}) paint_solid(arm);
        for (const unsigned arm : {left, up, right, down}) {
            if (weight(arm) == doubled) fill_arm(arm, cell_.light(), cell_.light(), 0);
        }
        for (const unsigned arm : {left, up, right, down}) {
            const bool abuts = weight(arm + 1) == doubled && weight(arm + 3) == doubled && weight(arm + 2) == absent;
            if (weight(arm) == light && !abuts) paint_solid(arm);
        }
    }

    /// Half a gap lies at each end, so the rhythm goes on in the next cell.
    void paint_dashes(int count) const {
        const unsigned arm = weight(left) != absent ? left : up;
        const int gap = greater(side_along(arm) / (3 * count), 1);
        for (int dash = 0; dash < count; ++dash) {
            const PixelRange part = PixelRange::of_parts(side_along(arm), dash, dash + 1, count);
            const int begin = part.begin + gap / 2;
            fill_along(arm, {begin, begin + greater(part.length() - gap, 1)}, thickness(arm), 255);
        }
    }

    /// The quarter circle ends a pixel short of the nearest edge, so that each edge has a straight line's pixels.
    void paint_arc() const {
        const Point size = cell_.extent();
        const Point centre{PixelRange::centred(cell_.width(), cell_.light()).middle(),
                           PixelRange::centred(cell_.height(), cell_.light()).middle()};
        const float radius = lesser(lesser(centre.x, size.x - centre.x), lesser(centre.y, size.y - centre.y)) - 1;
        const float half = static_cast<float>(cell_.light()) / 2;
        cell_.cover([&](Point pixel) {
            const float x = weight(right) != absent ? pixel.x - centre.x : centre.x - pixel.x;
            const float y = weight(down) != absent ? pixel.y - centre.y : centre.y - pixel.y;
            if (x > radius || y > radius) return magnitude(lesser(x, y)) - half;
            return magnitude(std::hypot(radius - x, radius - y) - radius) - half;
        });
    }

    const Stencil& cell_;
    const char* weights_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
