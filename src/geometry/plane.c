/* The sign of a turn where rounding hides it. Twice the triangle's area is a×b + b×c + c×a: six
 * products, each of which is exactly the sum of two doubles. They are added without loss. */
#include "geometry/plane.h"

enum {
    MOST_PARTS = 12,
    SAFE_EXPONENT = 500 /* products of such numbers are finite, with the most room below */
};

/* The sum of its parts, which rise in size and share no binary place, so the last has its sign. */
typedef struct exact_sum {
    double parts[MOST_PARTS];
    int count;
} exact_sum;

static void add(exact_sum *sum, double carried) {
    int kept = 0;
    for (int i = 0; i < sum->count; i++) {
        bool carried_is_larger = fabs(carried) > fabs(sum->parts[i]);
        double large = carried_is_larger ? carried : sum->parts[i];
        double small = carried_is_larger ? sum->parts[i] : carried;
        carried = large + small;
        double lost = small - (carried - large);
        if (lost != 0)
            sum->parts[kept++] = lost;
    }
    if (carried != 0)
        sum->parts[kept++] = carried;
    sum->count = kept;
}

/* This fma has no rounding to differ by: what a product loses is itself a double. */
static void add_product(exact_sum *sum, double a, double b) {
    double product = a * b;
    add(sum, fma(a, b, -product));
    add(sum, product);
}

int bw_turn_exactly(bw_pair a, bw_pair b, bw_pair c) {
    if (bw_same(a, b) || bw_same(b, c) || bw_same(c, a))
        return 0;
    bw_pair corners[3] = {a, b, c};
    for (int axis = BW_X; axis <= BW_Y; axis++) {
        if (a[axis] == b[axis] && b[axis] == c[axis])
            return 0;
        int exponent;
        (void)frexp(bw_max(fabs(a[axis]), bw_max(fabs(b[axis]), fabs(c[axis]))), &exponent);
        for (int i = 0; i < 3; i++)
            corners[i][axis] = ldexp(corners[i][axis], SAFE_EXPONENT - exponent);
    }
    exact_sum sum = {.count = 0};
    for (int i = 0; i < 3; i++) {
        bw_pair from = corners[i], to = corners[(i + 1) % 3];
        add_product(&sum, from[BW_X], to[BW_Y]);
        add_product(&sum, -from[BW_Y], to[BW_X]);
    }
    return sum.count == 0 ? 0 : sum.parts[sum.count - 1] > 0 ? 1 : -1;
}
