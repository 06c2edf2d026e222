/* Edges are halved until each piece is short or out of view, and the ends of the pieces are then
 * clamped to a margin round the view. That moves nothing that can be seen. */
#include "render/crop.h"

#include <math.h>

static const double MARGIN = 64;     /* and the longest piece in view */
static const double FLATNESS = 0.05; /* how far a piece may stray from its arc */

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
    if (first || !same_place(near, pulled_near(&cropper->view, cropper->at)))
        cropper->emit(cropper->user, near, first);
    cropper->at = to;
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
    double length = hypot(to.x - from.x, to.y - from.y);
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
    boxwood_rect box = bw_shape_bounds(mark);
    if (fmin(box.right - box.left, box.bottom - box.top) + 2 * grow <= 0)
        return;
    double radius = mark->radius > 0 ? fmax(mark->radius + grow, 0) : 0;
    static const bw_vertex OUTWARD[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    for (int step = 0; step < 4; step++) {
        bw_vertex out = OUTWARD[hole ? 3 - step : step];
        bw_vertex corner = {(out.x < 0 ? box.left : box.right) + out.x * grow + fitted->shift_x,
                            (out.y < 0 ? box.top : box.bottom) + out.y * grow + fitted->shift_y};
        curve arc = {{corner.x - out.x * radius, corner.y - out.y * radius}, radius};
        bw_vertex ends[] = {{corner.x, arc.center.y}, {arc.center.x, corner.y}};
        emit(cropper, ends[step % 2], step == 0);
        trace(cropper, &arc, ends[1 - step % 2]);
    }
}

static void trace_quadrangle(bw_cropper *cropper, const bw_vertex corners[4]) {
    bw_crop_move_to(cropper, corners[3]);
    for (int i = 0; i < 4; i++)
        bw_crop_line_to(cropper, corners[i]);
}

/* It runs the way that a hole does. */
static void trace_thick_line(bw_cropper *cropper, bw_vertex a, bw_vertex b, double half) {
    double length = hypot(b.x - a.x, b.y - a.y);
    if (length == 0)
        return;
    bw_vertex side = {(a.y - b.y) / length * half, (b.x - a.x) / length * half};
    bw_vertex corners[] = {{a.x + side.x, a.y + side.y},
                           {b.x + side.x, b.y + side.y},
                           {b.x - side.x, b.y - side.y},
                           {a.x - side.x, a.y - side.y}};
    trace_quadrangle(cropper, corners);
}

static void trace_slope_outline(bw_cropper *cropper, const bw_fitted_mark *fitted, double half) {
    bw_vertex corners[4];
    bw_slope_corners(fitted, corners);
    for (int i = 0; i < 4; i++) {
        bw_fitted_mark join = {
            .mark = {BOXWOOD_MARK_CIRCLE, .x1 = corners[i].x, .y1 = corners[i].y, .radius = half}};
        trace_contour(cropper, &join, 0, true);
        trace_thick_line(cropper, corners[i], corners[(i + 1) % 4], half);
    }
}

void bw_crop_fill(bw_cropper *cropper, const bw_fitted_mark *fitted) {
    if (fitted->mark.kind == BOXWOOD_MARK_SLOPE) {
        bw_vertex corners[4];
        bw_slope_corners(fitted, corners);
        trace_quadrangle(cropper, corners);
    } else {
        trace_contour(cropper, fitted, 0, false);
    }
}

void bw_crop_stroke(bw_cropper *cropper, const bw_fitted_mark *fitted) {
    const boxwood_mark *mark = &fitted->mark;
    double half = mark->stroke_width / 2;
    if (mark->kind == BOXWOOD_MARK_LINE) {
        bw_vertex a = {mark->x1 + fitted->shift_x, mark->y1 + fitted->shift_y};
        bw_vertex b = {mark->x2 + fitted->shift_x, mark->y2 + fitted->shift_y};
        trace_thick_line(cropper, a, b, half);
    } else if (mark->kind == BOXWOOD_MARK_SLOPE) {
        trace_slope_outline(cropper, fitted, half);
    } else {
        trace_contour(cropper, fitted, half, false);
        trace_contour(cropper, fitted, -half, true);
    }
}
