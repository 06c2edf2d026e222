/* Normalizes marks: crisp outlines, flat boxes and numbers that are out of range. */
#include "render/fitting.h"

#include <math.h>

/* Pixman works in 16.16 fixed point. */
static const double SAFE_REACH = 32000;
/* Sums of a few of these stay finite. */
static const double LARGEST = 1e300;

static bool is_whole(double value) {
    return value == floor(value);
}

static void bound_numbers(boxwood_mark *mark) {
    double *positions[] = {&mark->x1, &mark->y1,       &mark->x2,
                           &mark->y2, &mark->floor_y1, &mark->floor_y2};
    double *sizes[] = {&mark->radius, &mark->stroke_width, &mark->font_size};
    for (size_t i = 0; i < sizeof positions / sizeof *positions; i++)
        *positions[i] = bw_clamp_between(*positions[i], -LARGEST, LARGEST);
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        *sizes[i] = bw_clamp_between(*sizes[i], 0, LARGEST);
}

static void drop_unseen_colors(boxwood_mark *mark) {
    if (!bw_alpha(mark->fill) || mark->kind == BOXWOOD_MARK_LINE)
        mark->fill = 0;
    if (!bw_alpha(mark->stroke) || mark->stroke_width == 0 || mark->kind == BOXWOOD_MARK_TEXT)
        mark->stroke = 0;
    if (!mark->stroke)
        mark->stroke_width = 0;
}

/* An outline of odd width that is centred between two pixels would smear over both. Returns the
 * shift that cures it; an edge on the picture's far side is drawn back so that it stays in view. */
static double crisp_shift(double *low, double *high, double picture_edge) {
    if (!is_whole(*low) || !is_whole(*high))
        return 0;
    if (*high == picture_edge) {
        *high -= 1;
        *low = fmin(*low, *high);
    }
    return 0.5;
}

static void make_crisp(bw_fitted_mark *fitted, const boxwood_rect *view) {
    boxwood_mark *mark = &fitted->mark;
    bool hairline = mark->stroke && mark->stroke_width < 1;
    if (!hairline && fmod(mark->stroke_width, 2) != 1)
        return;
    bool box = mark->kind == BOXWOOD_MARK_BOX || mark->kind == BOXWOOD_MARK_SLOPE;
    bool line = mark->kind == BOXWOOD_MARK_LINE;
    if (box || (line && mark->x1 == mark->x2))
        fitted->shift_x = crisp_shift(&mark->x1, &mark->x2, view->right);
    if (box || (line && mark->y1 == mark->y2))
        fitted->shift_y = crisp_shift(&mark->y1, &mark->y2, view->bottom);
}

/* SVG draws nothing for a shape without area, so fill what its outline would cover. */
static void fill_outline(boxwood_mark *mark) {
    double half = mark->stroke_width / 2;
    if (mark->kind == BOXWOOD_MARK_CIRCLE) {
        mark->radius = half;
    } else {
        mark->x1 -= half;
        mark->y1 -= half;
        mark->x2 += half;
        mark->y2 += half;
    }
    mark->fill = mark->stroke;
    mark->stroke = 0;
    mark->stroke_width = 0;
}

static bool reaches_far(const boxwood_mark *mark) {
    double reach = fmax(fabs(mark->x1), fabs(mark->y1));
    if (mark->kind == BOXWOOD_MARK_CIRCLE)
        reach += mark->radius;
    else
        reach = fmax(reach, fmax(fabs(mark->x2), fabs(mark->y2)));
    return reach + mark->stroke_width > SAFE_REACH;
}

bool bw_fit_mark(const boxwood_mark *mark, const boxwood_rect *view, bw_fitted_mark *fitted) {
    if (mark->kind > BOXWOOD_MARK_SLOPE)
        return false;
    *fitted = (bw_fitted_mark){.mark = *mark};
    boxwood_mark *own = &fitted->mark;
    bound_numbers(own);
    drop_unseen_colors(own);
    if (view)
        make_crisp(fitted, view);

    bool flat = own->kind == BOXWOOD_MARK_CIRCLE && own->radius == 0;
    if (own->kind == BOXWOOD_MARK_BOX) {
        double least_side = fmin(own->x2 - own->x1, own->y2 - own->y1);
        own->radius = fmin(own->radius, least_side / 2);
        flat = least_side == 0;
    }
    if (flat && own->stroke)
        fill_outline(own);
    fitted->needs_cropping = own->kind != BOXWOOD_MARK_TEXT && reaches_far(own);
    return true;
}

void bw_slope_corners(const bw_fitted_mark *fitted, bw_vertex corners[4]) {
    const boxwood_mark *mark = &fitted->mark;
    double left = mark->x1 + fitted->shift_x, right = mark->x2 + fitted->shift_x;
    corners[0] = (bw_vertex){left, fmin(mark->floor_y1, mark->y2) + fitted->shift_y};
    corners[1] = (bw_vertex){right, fmin(mark->floor_y2, mark->y2) + fitted->shift_y};
    corners[2] = (bw_vertex){right, mark->y2 + fitted->shift_y};
    corners[3] = (bw_vertex){left, mark->y2 + fitted->shift_y};
}

boxwood_rect bw_rect_within(const boxwood_rect *rect, const boxwood_rect *view) {
    return (boxwood_rect){
        .left = bw_clamp_between(rect->left, view->left, view->right),
        .top = bw_clamp_between(rect->top, view->top, view->bottom),
        .right = bw_clamp_between(rect->right, view->left, view->right),
        .bottom = bw_clamp_between(rect->bottom, view->top, view->bottom),
    };
}
