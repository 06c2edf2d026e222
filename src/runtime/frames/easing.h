/* The named curves of scene:tween. */
#ifndef BW_RUNTIME_FRAMES_EASING_H
#define BW_RUNTIME_FRAMES_EASING_H

/* Ended by NULL. The first is "linear". */
extern const char *const bw_easing_names[];

/* The share of the way at a share of the time, from 0 to 1. `easing` is a position in the names. */
double bw_ease(int easing, double time);

#endif
