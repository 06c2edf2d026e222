/* Curves and arrowheads are worked out here, so that every host need only join points. */
#include "picture/outlines.h"

#include "geometry/plane.h"
#include "picture/marks.h"

static const double farthest = 1e100;
static const double flatness = 0.01; /* of a pixel of the surface: how far a leg leaves its curve */
static const double most_legs_a_corner = 256;
static const double head_spread = 0.4; /* half an arrowhead's width, over its length */

static bw_pair in_pixels(const bw_view *view, bw_pair point) {
    return (bw_pair){bw_capped(bw_to_pixels(view, BW_X, point[BW_X]), farthest),
                     bw_capped(bw_to_pixels(view, BW_Y, point[BW_Y]), farthest)};
}

static void add_corner(bw_picture *picture, bw_pair at) {
    if (BW_PICTURE_RESERVE(picture, corners, picture->corners.count + 1))
        bw_pair_store(picture->corners.at[picture->corners.count++].at, at);
}

/* The arc takes at most half of each leg. */
static void add_rounded(bw_picture *picture, bw_pair before, bw_pair at, bw_pair after,
                        double radius) {
    double lengths[] = {bw_length(at - before), bw_length(after - at)};
    bw_pair in = (at - before) / lengths[0], out = (after - at) / lengths[1];
    double turn = atan2(bw_cross(in, out), bw_dot(in, out));
    double spread = tan(fabs(turn) / 2);
    if (!(spread > 0)) {
        add_corner(picture, at);
        return;
    }
    double cut = bw_min(radius * spread, bw_min(lengths[0], lengths[1]) / 2);
    radius = cut / spread;
    double legs = ceil(fabs(turn) * sqrt(radius * picture->lens->power / (8 * flatness)));
    int count = (int)bw_clamp(legs, 1, most_legs_a_corner);
    bw_pair inward = -bw_left_of(in) * copysign(1, turn);
    for (int i = 0; i <= count; i++) {
        double angle = fabs(turn) * i / count;
        add_corner(picture,
                   at + in * (radius * sin(angle) - cut) + inward * (radius * (1 - cos(angle))));
    }
}

void bw_trace_outline(bw_picture *picture, const bw_shape *shape, const bw_view *view,
                      double radius) {
    size_t count = bw_outline_count(shape);
    bool is_closed = bw_shape_form(shape) == BW_AREA;
    picture->corners.count = 0;
    if (bw_should_stop(picture->scene->context))
        picture->status = BW_STOPPED;
    for (size_t i = 0; i < count && picture->status == BW_OK; i++) {
        bw_pair at = in_pixels(view, bw_outline_point(shape, i));
        if (radius == 0 || (!is_closed && (i == 0 || i == count - 1)))
            add_corner(picture, at);
        else
            add_rounded(picture, in_pixels(view, bw_outline_point(shape, (i + count - 1) % count)),
                        at, in_pixels(view, bw_outline_point(shape, (i + 1) % count)), radius);
    }
}

static void store_points(bw_picture *picture, boxwood_mark *mark, const bw_pixel *corners,
                         size_t count) {
    double *points = bw_store(picture, count * sizeof *corners);
    bw_pair low = {INFINITY, INFINITY}, high = -low;
    for (size_t i = 0; i < count && points; i++) {
        bw_pair at = bw_pair_load(corners[i].at);
        low = bw_pair_min(low, at);
        high = bw_pair_max(high, at);
        bw_pair_store(&points[2 * i],
                      at * picture->lens->power + bw_pair_load(picture->lens->offset));
    }
    mark->points = points;
    mark->point_count = (uint32_t)count;
    mark->x1 = low[BW_X];
    mark->y1 = low[BW_Y];
    mark->x2 = high[BW_X];
    mark->y2 = high[BW_Y];
}

void bw_store_corners(bw_picture *picture, boxwood_mark *mark) {
    store_points(picture, mark, picture->corners.at, picture->corners.count);
}

const boxwood_line_style *bw_store_line_style(bw_picture *picture, const bw_look *look,
                                              boxwood_join usual_join, double dash_offset) {
    static const boxwood_line_style round = {.join = BOXWOOD_JOIN_ROUND};
    if (!look->line || !look->stroke)
        return usual_join == BOXWOOD_JOIN_ROUND ? &round : NULL;
    size_t count = look->line->style.dash_count;
    boxwood_line_style *style = bw_store(picture, sizeof *style + count * sizeof(double));
    if (!style)
        return NULL;
    double *dashes = (double *)(style + 1), period = 0, power = picture->lens->power;
    for (size_t i = 0; i < count; i++)
        period += dashes[i] = bw_min(look->line->dashes[i] * look->scale * power, farthest);
    *style = (boxwood_line_style){look->line->style.cap,
                                  look->line->has_join ? look->line->style.join : usual_join,
                                  dashes, .dash_count = period > 0 ? count : 0};
    double phase = period > 0 ? fmod(bw_capped(dash_offset * power, farthest), period) : 0;
    style->dash_offset = phase < 0 ? phase + period : phase;
    return style;
}

/* What is left of a line that arrowheads shorten. */
typedef struct stretch {
    bw_pixel *ends[2];
    double cut; /* from the start */
} stretch;

/* The head lies along the chord from its tip to where the line is one head's length away, so it
 * sits well on a curve too. The line then ends under it, or flush with it if it can be seen
 * through.
 */
static void make_head(stretch *line, int end, const bw_look *look, double length,
                      bw_pixel head[3]) {
    ptrdiff_t inward = end ? -1 : 1;
    bw_pixel *last = line->ends[end];
    bw_pair tip = bw_pair_load(last->at);
    while (last + inward != line->ends[!end] &&
           bw_length(bw_pair_load(last[inward].at) - tip) < length)
        last += inward;
    bw_pair from = bw_pair_load(last->at), leg = bw_pair_load(last[inward].at) - from;
    bw_pair unit = leg / bw_max(bw_length(leg), DBL_MIN), near = from - tip;
    double along = bw_dot(near, unit), aside = bw_cross(near, unit);
    double onward = sqrt(bw_max(length * length - aside * aside, 0)) - along;
    bw_pair base = from + unit * bw_clamp(onward, 0, bw_length(leg)), back = base - tip;
    bw_pair side = -bw_left_of(back) * head_spread;
    bw_pair_store(head[0].at, tip);
    bw_pair_store(head[1].at, base + side);
    bw_pair_store(head[2].at, base - side);
    bool is_opaque = (look->stroke & 0xFF) == 0xFF;
    bw_pair_store(last->at, is_opaque ? base - back / 4 : base);
    line->ends[end] = last;
    line->cut += end ? 0 : bw_length(bw_pair_load(last->at) - tip);
}

void bw_mark_path(bw_picture *picture, const bw_look *look, double dash_offset) {
    if (picture->corners.count < 2)
        return;
    stretch line = {{picture->corners.at, picture->corners.at + picture->corners.count - 1}, 0};
    int wanted = look->line ? look->line->arrows[0] + look->line->arrows[1] : 0, made = 0;
    double length = 0;
    for (bw_pixel *at = line.ends[0]; wanted && at < line.ends[1]; at++)
        length += bw_length(bw_pair_load(at[1].at) - bw_pair_load(at->at));
    bw_pixel heads[2][3];
    for (int end = 0; end < 2 && wanted && length > 0 && look->stroke; end++)
        if (look->line->arrows[end])
            make_head(&line, end, look, bw_min(look->head_length, length / wanted), heads[made++]);
    boxwood_mark *mark = bw_add_mark(picture, BOXWOOD_MARK_PATH);
    store_points(picture, mark, line.ends[0], (size_t)(line.ends[1] - line.ends[0]) + 1);
    mark->stroke = look->stroke;
    mark->stroke_width = look->stroke_width;
    mark->line_style =
        bw_store_line_style(picture, look, BOXWOOD_JOIN_ROUND, dash_offset + line.cut);
    for (int i = 0; i < made; i++) {
        mark = bw_add_mark(picture, BOXWOOD_MARK_POLYGON);
        store_points(picture, mark, heads[i], 3);
        mark->fill = look->stroke;
    }
}

bw_anchor bw_find_anchor(const bw_shape *shape, const bw_view *view) {
    bw_rect bounds = bw_front_bounds(shape);
    bw_pair at = bw_middle(&bounds);
    double slant = bw_front_slant(shape), left = 0;
    size_t count = shape->kind == BW_SHAPE_PATH ? bw_outline_count(shape) : 0;
    for (size_t i = 1; i < count; i++)
        left += bw_length(bw_outline_point(shape, i) - bw_outline_point(shape, i - 1)) / 2;
    for (size_t i = 1; i < count && left > 0; i++) {
        bw_pair from = bw_outline_point(shape, i - 1), leg = bw_outline_point(shape, i) - from;
        at = from + leg * (left / bw_length(leg));
        slant = leg[BW_X] * leg[BW_Y];
        left -= bw_length(leg);
    }
    at = in_pixels(view, at);
    return (bw_anchor){{at[BW_X], at[BW_Y]}, slant};
}
