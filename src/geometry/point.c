/* Arithmetic on points. */
#include "geometry/point.h"

#include <math.h>

double bw_lerp(double from, double to, double t) {
    double span = to - from;
    if (isinf(span))
        return from * (1 - t) + to * t;
    return t < 0.5 ? from + span * t : to - span * (1 - t);
}

bw_point bw_point_subtract(const bw_point *a, const bw_point *b) {
    bw_point difference = {.dims = a->dims};
    for (int axis = 0; axis < BW_MAX_DIMS; axis++)
        difference.at[axis] = a->at[axis] - b->at[axis];
    return difference;
}

double bw_point_dot(const bw_point *a, const bw_point *b) {
    double sum = 0;
    for (int axis = 0; axis < BW_MAX_DIMS; axis++)
        sum += a->at[axis] * b->at[axis];
    return sum;
}

bw_point bw_point_cross(const bw_point *a, const bw_point *b) {
    bw_point product = {.dims = BW_MAX_DIMS};
    for (int axis = 0; axis < BW_MAX_DIMS; axis++) {
        int next = (axis + 1) % BW_MAX_DIMS, last = (axis + 2) % BW_MAX_DIMS;
        product.at[axis] = a->at[next] * b->at[last] - a->at[last] * b->at[next] + 0.0; /* no -0 */
    }
    return product;
}

/* Scales by a power of two, which loses nothing, until squaring is safe; returns the factor.
 * hypot would do, but its last bit differs between C libraries. */
static double make_safe_to_square(bw_point *point) {
    double square = bw_point_dot(point, point);
    double factor = square > 0x1p900 ? 0x1p-600 : square < 0x1p-900 ? 0x1p600 : 1;
    for (int axis = 0; axis < BW_MAX_DIMS; axis++)
        point->at[axis] *= factor;
    return factor;
}

double bw_point_length(const bw_point *point) {
    bw_point scaled = *point;
    double factor = make_safe_to_square(&scaled);
    return sqrt(bw_point_dot(&scaled, &scaled)) / factor;
}

bw_point bw_point_normalized(const bw_point *point) {
    bw_point unit = *point;
    make_safe_to_square(&unit);
    double length = sqrt(bw_point_dot(&unit, &unit));
    for (int axis = 0; axis < BW_MAX_DIMS && length > 0; axis++)
        unit.at[axis] /= length;
    return unit;
}

bw_point bw_point_rotate(const bw_point *point, double radians, const bw_point *origin) {
    bw_point arm = bw_point_subtract(point, origin), turned = *point;
    double cosine = cos(radians), sine = sin(radians);
    turned.at[BW_X] = origin->at[BW_X] + (arm.at[BW_X] * cosine - arm.at[BW_Y] * sine);
    turned.at[BW_Y] = origin->at[BW_Y] + (arm.at[BW_X] * sine + arm.at[BW_Y] * cosine);
    return turned;
}
