/* Edges are halved until each piece is short or out of view, and the ends of the pieces are then
 * clamped to a margin round the view. That moves nothing that can be seen. */
#include "render/common/crop.h"

#include <math.h>

static const double MARGIN = 64;          /* and the longest piece in view */
static const double LONGEST_REACH = 8000; /* of a stroke that is left to the rasterizer */
static const double FLATNESS = 0.05;      /* how far a piece may stray from its arc */

/* A radius of 0 stands for a straight edge. An arc stays within one quadrant. */
typedef struct curve {
    bw_vertex center;
    double radius;
} curve;

static bool same_place(bw_vertex a, bw_vertex b) {
    return a.x == b.x && a.y == b.y;
}

static bw_vertex pulled_near(const boxwood_rect *view, bw_vertex far) {
    return (bw_vertex){bw_clamp_between(far.x, view->left - MARGIN, view->right + MARGIN),
                       bw_clamp_between(far.y, view->top - MARGIN, view->bottom + MARGIN)};
}

static void emit(bw_cropper *cropper, bw_vertex to, bool first) {
    bw_vertex near = pulled_near(&cropper->view, to);
    if (!cropper->makes_stretches &&
        (first || !same_place(near, pulled_near(&cropper->view, cropper->at))))
        cropper->emit(cropper->user, near, first);
    cropper->at = to;
}

static double distance(bw_vertex a, bw_vertex b) {
    return hypot(b.x - a.x, b.y - a.y);
}

static void extend_stretch(bw_cropper *cropper, const curve *edge, bw_vertex to, bool shows) {
    bw_vertex from = pulled_near(&cropper->view, cropper->at);
    if (shows && !cropper->is_in_stretch) {
        cropper->travelled = cropper->length + distance(cropper->at, from);
        cropper->emit(cropper->user, from, true);
    }
    if (shows)
        cropper->emit(cropper->user, pulled_near(&cropper->view, to), false);
    cropper->is_in_stretch = shows && same_place(to, pulled_near(&cropper->view, to));
    double chord = distance(cropper->at, to), width = 2 * edge->radius;
    cropper->length += width > 0 ? width * asin(fmin(chord / width, 1)) : chord;
}

static bw_vertex halfway(const curve *edge, bw_vertex from, bw_vertex to) {
    bw_vertex middle = {(from.x + to.x) / 2, (from.y + to.y) / 2};
    if (edge->radius == 0)
        return middle;
    double dx = middle.x - edge->center.x, dy = middle.y - edge->center.y;
    double scale = edge->radius / hypot(dx, dy);
    return (bw_vertex){edge->center.x + dx * scale, edge->center.y + dy * scale};
}

static void trace(bw_cropper *cropper, const curve *edge, bw_vertex to) {
    bw_vertex from = cropper->at;
    boxwood_rect span = {fmin(from.x, to.x), fmin(from.y, to.y), fmax(from.x, to.x),
                         fmax(from.y, to.y)};
    boxwood_rect seen = bw_rect_within(&span, &cropper->view);
    double length = distance(from, to);
    bool curved = edge->radius > 0 && length * length > 8 * edge->radius * FLATNESS;
    /* Clamping cannot bend a piece that is level, upright or wholly to one side of the view. */
    if (seen.left < seen.right && seen.top < seen.bottom && (length > MARGIN || curved)) {
        /* Keeping the middle within the span ends the recursion whatever rounding does. */
        bw_vertex middle = halfway(edge, from, to);
        middle.x = bw_clamp_between(middle.x, span.left, span.right);
        middle.y = bw_clamp_between(middle.y, span.top, span.bottom);
        if (!same_place(middle, from) && !same_place(middle, to)) {
            trace(cropper, edge, middle);
            trace(cropper, edge, to);
            return;
        }
    }
    const boxwood_rect *view = &cropper->view;
    if (cropper->makes_stretches)
        extend_stretch(cropper, edge, to,
                       span.left < view->right && span.right > view->left &&
                           span.top < view->bottom && span.bottom > view->top);
    emit(cropper, to, false);
}

void bw_crop_move_to(bw_cropper *cropper, bw_vertex to) {
    emit(cropper, to, true);
}

void bw_crop_line_to(bw_cropper *cropper, bw_vertex to) {
    trace(cropper, &(curve){.radius = 0}, to);
}

/* A box or circle, grown on every side. A hole runs the other way round. */
static void trace_contour(bw_cropper *cropper, const bw_fitted_mark *fitted, double grow,
                          bool hole) {
    const boxwood_mark *mark = &fitted->mark;
    boxwood_rect box = bw_fitted_bounds(fitted);
    if (fmin(box.right - box.left, box.bottom - box.top) + 2 * grow <= 0)
        return;
    double radius = mark->radius > 0 ? fmax(mark->radius + grow, 0) : 0;
    static const bw_vertex OUTWARD[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    /* It starts where the first corner ends: on a box's top, or at a circle's right. */
    int first = mark->kind == BOXWOOD_MARK_CIRCLE;
    for (int step = first; step <= first + 4; step++) {
        bw_vertex out = OUTWARD[hole ? 3 - step % 4 : step % 4];
        bw_vertex corner = {(out.x < 0 ? box.left : box.right) + out.x * grow,
                            (out.y < 0 ? box.top : box.bottom) + out.y * grow};
        curve arc = {{corner.x - out.x * radius, corner.y - out.y * radius}, radius};
        bw_vertex ends[] = {{corner.x, arc.center.y}, {arc.center.x, corner.y}};
        if (step == first) {
            bw_crop_move_to(cropper, ends[1 - step % 2]);
        } else {
            bw_crop_line_to(cropper, ends[step % 2]);
            trace(cropper, &arc, ends[1 - step % 2]);
        }
    }
}

static void trace_quadrangle(bw_cropper *cropper, const bw_vertex corners[4]) {
    bw_crop_move_to(cropper, corners[3]);
    for (int i = 0; i < 4; i++)
        bw_crop_line_to(cropper, corners[i]);
}

/* It runs the way that a hole does. */
static void trace_thick_line(bw_cropper *cropper, bw_vertex a, bw_vertex b, double half) {
    double length = distance(a, b);
    if (length == 0)
        return;
    bw_vertex side = {(a.y - b.y) / length * half, (b.x - a.x) / length * half};
    bw_vertex corners[] = {{a.x + side.x, a.y + side.y},
                           {b.x + side.x, b.y + side.y},
                           {b.x - side.x, b.y - side.y},
                           {a.x - side.x, a.y - side.y}};
    trace_quadrangle(cropper, corners);
}

void bw_crop_outline(bw_cropper *cropper, const bw_fitted_mark *fitted) {
    if (bw_is_box_or_circle(&fitted->mark)) {
        trace_contour(cropper, fitted, 0, false);
        return;
    }
    size_t count = bw_mark_corner_count(&fitted->mark);
    bw_crop_move_to(cropper, bw_mark_corner(fitted, 0));
    for (size_t i = 1; i < count + bw_is_closed(&fitted->mark); i++)
        bw_crop_line_to(cropper, bw_mark_corner(fitted, i < count ? i : 0));
}

bool bw_can_stroke_cropped(const bw_fitted_mark *fitted) {
    return bw_stroke_reach(fitted) <= LONGEST_REACH;
}

void bw_crop_stroke(bw_cropper *cropper, const bw_fitted_mark *fitted) {
    const boxwood_mark *mark = &fitted->mark;
    double half = mark->stroke_width / 2;
    if (bw_is_box_or_circle(mark)) {
        trace_contour(cropper, fitted, half, false);
        trace_contour(cropper, fitted, -half, true);
        return;
    }
    for (size_t i = 0, count = bw_mark_corner_count(mark); i + !bw_is_closed(mark) < count; i++) {
        bw_vertex at = bw_mark_corner(fitted, i);
        bw_fitted_mark join = {
            .mark = {BOXWOOD_MARK_CIRCLE, .x1 = at.x, .y1 = at.y, .radius = half}};
        if (i > 0 || bw_is_closed(mark))
            trace_contour(cropper, &join, 0, true);
        trace_thick_line(cropper, at, bw_mark_corner(fitted, i + 1 < count ? i + 1 : 0), half);
    }
}
