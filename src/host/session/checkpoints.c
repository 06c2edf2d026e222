/* Takes, keeps and compares digests. */
#include "host/session/checkpoints.h"

#include "platform/clocks.h"

#include <stdlib.h>

static const double FREE_SECONDS = 0.01, SHARE_OF_TIME = 0.03;

typedef struct bw_checkpoint {
    int64_t frame;
    uint64_t digest;
} bw_checkpoint;

static bool has_time(bw_checkpoints *list) {
    double now = bw_now();
    list->began = list->began > 0 ? list->began : now;
    return list->spent <= FREE_SECONDS + SHARE_OF_TIME * (now - list->began);
}

/* Without memory there is one checkpoint fewer, which harms nothing. */
static uint64_t add(bw_checkpoints *list, boxwood_runtime *runtime, int64_t frame) {
    double started = bw_now();
    bw_checkpoint taken = {frame, boxwood_digest(runtime)};
    list->spent += bw_now() - started;
    if (list->count == list->capacity) {
        size_t capacity = 2 * list->capacity + 64;
        bw_checkpoint *grown = realloc(list->at, capacity * sizeof *grown);
        if (!grown)
            return taken.digest;
        list->at = grown;
        list->capacity = capacity;
    }
    list->at[list->count++] = taken;
    return taken.digest;
}

void bw_checkpoints_note(bw_checkpoints *list, boxwood_runtime *runtime, int64_t frame) {
    while (list->count > 0 && list->at[list->count - 1].frame >= frame)
        list->count--;
    if (has_time(list))
        add(list, runtime, frame);
}

void bw_checkpoints_release(bw_checkpoints *list) {
    free(list->at);
    *list = (bw_checkpoints){0};
}

bool bw_replay_differs(bw_comparison *self, boxwood_runtime *runtime, int64_t frame, int64_t goal) {
    const bw_checkpoints *earlier = self->earlier;
    if (!earlier) {
        bw_checkpoints_note(&self->own, runtime, frame);
        return false;
    }
    if (self->next == earlier->count || earlier->at[self->next].frame != frame)
        return false;
    uint64_t expected = earlier->at[self->next++].digest;
    bool is_last = self->next == earlier->count || earlier->at[self->next].frame > goal;
    bool is_careful = self->careful_from > 0 && frame >= self->careful_from;
    if (!is_last && !is_careful && !has_time(&self->own)) {
        self->has_passed_over = true;
    } else if (add(&self->own, runtime, frame) == expected) {
        self->last_same = frame;
        self->has_passed_over = false;
    } else {
        self->earlier = NULL;
    }
    return !self->earlier;
}
