/* Normalizes marks: crisp outlines, flat boxes and numbers that are out of range. */
#include "render/common/fitting.h"

#include <math.h>

/* Pixman works in 16.16 fixed point. */
static const double SAFE_REACH = 32000;
/* Sums of a few of these stay finite. */
static const double LARGEST = 1e300;

/* SVG's numbers have three decimals. */
static const double THINNEST = 0.0005;
/* Dashes past these limits cannot be told apart, and would take too long to paint. */
static const double SHORTEST_DASH_PERIOD = 0.2, MOST_DASHES = 1e6;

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
    if (!bw_alpha(mark->fill) || !bw_is_closed(mark))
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

/* So that the level and upright legs of a connector are as sharp as the boxes that it joins. */
static void make_legs_crisp(bw_fitted_mark *fitted) {
    bool sharpens[] = {false, false}, blurs[] = {false, false};
    const double *at = fitted->mark.points;
    for (size_t i = 1; i < fitted->mark.point_count; i++, at += 2)
        for (int axis = 0; axis < 2; axis++)
            if (at[axis] == at[axis + 2])
                (is_whole(at[axis]) ? sharpens : blurs)[axis] = true;
    fitted->shift_x = sharpens[0] && !blurs[0] ? 0.5 : 0;
    fitted->shift_y = sharpens[1] && !blurs[1] ? 0.5 : 0;
}

static void make_crisp(bw_fitted_mark *fitted, const boxwood_rect *view) {
    boxwood_mark *mark = &fitted->mark;
    bool hairline = mark->stroke && mark->stroke_width < 1;
    if (!hairline && fmod(mark->stroke_width, 2) != 1)
        return;
    bool box = mark->kind == BOXWOOD_MARK_BOX || mark->kind == BOXWOOD_MARK_SLOPE;
    bool line = mark->kind == BOXWOOD_MARK_LINE;
    if (mark->points)
        make_legs_crisp(fitted);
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

/* Counts only as much of each leg as can be painted. */
static double painted_length(const bw_fitted_mark *fitted) {
    double length = 0;
    for (size_t i = 1; i < fitted->mark.point_count; i++) {
        bw_vertex from = bw_mark_corner(fitted, i - 1), to = bw_mark_corner(fitted, i);
        length += fmin(hypot(to.x - from.x, to.y - from.y), 2 * SAFE_REACH);
    }
    return length;
}

/* Too many dashes become a solid line of the same darkness. */
static void limit_dashes(bw_fitted_mark *fitted) {
    boxwood_line_style *line = &fitted->line;
    double period = 0, drawn = 0;
    for (size_t i = 0; i < line->dash_count; i++) {
        period += line->dashes[i];
        drawn += i % 2 ? 0 : line->dashes[i];
    }
    if (period >= SHORTEST_DASH_PERIOD && painted_length(fitted) <= period * MOST_DASHES)
        return;
    if (line->cap == BOXWOOD_CAP_BUTT)
        fitted->mark.stroke = bw_thinned(fitted->mark.stroke, drawn / period);
    line->dash_count = 0;
}

bool bw_fit_mark(const boxwood_mark *mark, const boxwood_rect *view, bw_fitted_mark *fitted) {
    if (mark->kind > BOXWOOD_MARK_IMAGE)
        return false;
    *fitted = (bw_fitted_mark){.mark = *mark};
    if (mark->line_style)
        fitted->line = *mark->line_style;
    else if (mark->kind == BOXWOOD_MARK_SLOPE)
        fitted->line.join = BOXWOOD_JOIN_ROUND;
    if (fitted->line.dash_count > 0)
        limit_dashes(fitted);
    boxwood_mark *own = &fitted->mark;
    bound_numbers(own);
    drop_unseen_colors(own);
    if (view)
        make_crisp(fitted, view);

    bool flat = own->kind == BOXWOOD_MARK_CIRCLE && own->radius < THINNEST;
    if (own->kind == BOXWOOD_MARK_BOX) {
        double least_side = fmin(own->x2 - own->x1, own->y2 - own->y1);
        own->radius = fmin(own->radius, least_side / 2);
        flat = least_side < THINNEST;
    }
    if (flat && own->stroke)
        fill_outline(own);
    fitted->needs_cropping = own->kind != BOXWOOD_MARK_TEXT && reaches_far(own);
    return true;
}

bw_fitted_mark bw_fit_quadrangle(const bw_vertex corners[4]) {
    bw_fitted_mark fitted = {
        .mark = {BOXWOOD_MARK_POLYGON, .points = &corners->x, .point_count = 4}};
    for (int i = 0; i < 4; i++)
        fitted.needs_cropping |= fmax(fabs(corners[i].x), fabs(corners[i].y)) > SAFE_REACH;
    return fitted;
}

size_t bw_mark_corner_count(const boxwood_mark *mark) {
    return mark->points ? mark->point_count : mark->kind == BOXWOOD_MARK_SLOPE ? 4 : 2;
}

bw_vertex bw_mark_corner(const bw_fitted_mark *fitted, size_t index) {
    const boxwood_mark *mark = &fitted->mark;
    bw_vertex at = {index % 3 ? mark->x2 : mark->x1, index ? mark->y2 : mark->y1};
    if (mark->points)
        at = (bw_vertex){mark->points[2 * index], mark->points[2 * index + 1]};
    else if (mark->kind == BOXWOOD_MARK_SLOPE && index < 2)
        at.y = fmin(index ? mark->floor_y2 : mark->floor_y1, mark->y2);
    return (bw_vertex){at.x + fitted->shift_x, at.y + fitted->shift_y};
}

double bw_stroke_reach(const bw_fitted_mark *fitted) {
    const boxwood_mark *mark = &fitted->mark;
    bool has_miters = fitted->line.join == BOXWOOD_JOIN_MITER && !bw_is_box_or_circle(mark) &&
                      mark->kind != BOXWOOD_MARK_LINE;
    bool has_squares = fitted->line.cap == BOXWOOD_CAP_SQUARE;
    return mark->stroke_width / 2 * (has_miters ? BW_MITER_LIMIT : has_squares ? sqrt(2) : 1);
}

boxwood_rect bw_turned_bounds(const boxwood_rect *rect, double angle, bw_vertex pivot) {
    if (angle == 0)
        return *rect;
    double cosine = cos(angle), sine = sin(angle);
    double x = (rect->left + rect->right) / 2 - pivot.x,
           y = (rect->top + rect->bottom) / 2 - pivot.y;
    double across = (rect->right - rect->left) / 2, down = (rect->bottom - rect->top) / 2;
    double half_x = fabs(cosine) * across + fabs(sine) * down;
    double half_y = fabs(sine) * across + fabs(cosine) * down;
    return bw_moved_rect((boxwood_rect){-half_x, -half_y, half_x, half_y},
                         pivot.x + x * cosine - y * sine, pivot.y + x * sine + y * cosine);
}

boxwood_rect bw_rect_within(const boxwood_rect *rect, const boxwood_rect *view) {
    return (boxwood_rect){
        .left = bw_clamp_between(rect->left, view->left, view->right),
        .top = bw_clamp_between(rect->top, view->top, view->bottom),
        .right = bw_clamp_between(rect->right, view->left, view->right),
        .bottom = bw_clamp_between(rect->bottom, view->top, view->bottom),
    };
}

double bw_dash_phase(const boxwood_line_style *line, double travelled) {
    double period = 0;
    for (size_t i = 0; i < line->dash_count; i++)
        period += line->dashes[i];
    return period > 0 ? fmod(line->dash_offset + travelled, period) : 0;
}

bool bw_fit_cut(const bw_fitted_mark *fitted, bw_fitted_mark *cut) {
    if (!fitted->mark.image->cut)
        return false;
    boxwood_mark area = *fitted->mark.image->cut;
    area.stroke = 0;
    bw_fit_mark(&area, NULL, cut);
    cut->shift_x = fitted->shift_x;
    cut->shift_y = fitted->shift_y;
    cut->needs_cropping |= fitted->needs_cropping;
    return true;
}
