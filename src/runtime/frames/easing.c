/* Each family is written once, as the curve that starts slowly; the other two are its mirror
 * images. Sines and powers are summed here, since those of C libraries differ in their last bits.
 */
#include "runtime/frames/easing.h"

#include <math.h>
#include <stddef.h>

#define FAMILIES(X)                                                                                \
    X(quad) X(cubic) X(quart) X(quint) X(sine) X(expo) X(circ) X(back) X(elastic) X(bounce)

#define NAMES(family) "in_" #family, "out_" #family, "in_out_" #family,
const char *const bw_easing_names[] = {"linear", FAMILIES(NAMES) NULL};

static double cosine_of_turns(double turns) {
    double angle = (turns - floor(turns + 0.5)) * 6.283185307179586, sum = 1;
#pragma GCC unroll 12
    for (int n = 24; n > 0; n -= 2)
        sum = 1 - sum * (angle * angle * (1.0 / (n * (n - 1))));
    return sum;
}

/* Halves with each tenth of the time that is left, but starts from exactly 0. */
static double expo(double t) {
    double tenths = floor(10 * t), power = (10 * t - tenths) * 0.6931471805599453, sum = 1;
#pragma GCC unroll 14
    for (int n = 14; n > 0; n--)
        sum = 1 + sum * (power * (1.0 / n));
    return (sum * (1 << (int)tenths) - 1) / 1023;
}

static double quad(double t) {
    return t * t;
}

static double cubic(double t) {
    return t * t * t;
}

static double quart(double t) {
    return quad(t * t);
}

static double quint(double t) {
    return quart(t) * t;
}

static double sine(double t) {
    return 1 - cosine_of_turns(t / 4);
}

static double circ(double t) {
    return 1 - sqrt(1 - t * t);
}

static double back(double t) {
    static const double pull = 1.70158; /* goes back by a tenth of the way */
    return t * t * (t + pull * (t - 1));
}

static double elastic(double t) {
    static const double period = 0.3;
    return expo(t) * cosine_of_turns((1 - t) / period);
}

/* A dropped ball, backwards in time. In units of the first fall's time its hops last 1, 1/2 and
 * 1/4, and each is a parabola of the same gravity. */
static double bounce(double t) {
    double from_top = 2.75 * (1 - t), half_hop = 1;
    while (from_top > half_hop) {
        from_top -= 1.5 * half_hop;
        half_hop /= 2;
    }
    return quad(half_hop) - quad(from_top);
}

double bw_ease(int easing, double time) {
#define CURVE(family) family,
    static double (*const curves[])(double) = {FAMILIES(CURVE)};
    enum {
        IN,
        OUT,
        IN_OUT,
        WAYS
    };
    if (easing == 0)
        return time;
    double (*curve)(double) = curves[(easing - 1) / WAYS];
    int way = (easing - 1) % WAYS;
    if (way != IN_OUT)
        return way == IN ? curve(time) : 1 - curve(1 - time);
    return time < 0.5 ? curve(2 * time) / 2 : 1 - curve(2 - 2 * time) / 2;
}
