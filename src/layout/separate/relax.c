/* Pushes overlapping pairs apart, each on the axis where that is cheaper, while a pull towards
 * where they began fades. Boxes slip past each other while the pull is strong, and end up nearly
 * clear. */
#include "layout/separate/crowd.h"

#include <math.h>

enum {
    SWEEPS = 120,
    LEAST_SWEEPS_A_LISTING = 6
};

#define FIRST_PULL 0.2 /* of the way home */
#define MOMENTUM 0.7   /* lets a dense region swell in a few sweeps */
#define MARGIN 0.2     /* of a mean side: pairs this far apart are listed too */

/* Without branches, as whether a pair overlaps, and on which axis less, cannot be predicted. */
static void push_apart(const bw_member *members, const bw_couples *couples, bw_spot *layout) {
    static const double strength[2][2] = {{0.5, 0}, {0, 0.5}};
    for (size_t i = 0; i < couples->count; i++) {
        uint32_t a = couples->at[i].first, b = couples->at[i].second;
        bw_pair at_a = bw_pair_load(layout[a].at), at_b = bw_pair_load(layout[b].at);
        bw_pair forward = at_a + bw_pair_load(members[a].size) - at_b;
        bw_pair backward = at_b + bw_pair_load(members[b].size) - at_a;
        bw_pair depth = bw_pair_max(bw_pair_min(forward, backward), (bw_pair){0, 0});
        bw_pair lean = backward - forward;
        bw_pair push = {copysign(depth[BW_X], lean[BW_X]), copysign(depth[BW_Y], lean[BW_Y])};
        push *= bw_pair_load(strength[depth[BW_Y] < depth[BW_X]]);
        bw_pair_store(layout[a].at, at_a - push);
        bw_pair_store(layout[b].at, at_b + push);
    }
}

/* Returns the farthest that any box now is from where it was listed, on either axis. */
static double pull_home(const bw_crowd *crowd, const bw_spot *anchors, double pull,
                        const bw_spot *listed, bw_spot *last, bw_spot *layout) {
    bw_pair farthest = {0, 0};
    for (uint32_t i = 0; i < crowd->count; i++) {
        const bw_member *member = &crowd->members[i];
        bw_pair at = bw_pair_load(layout[i].at), drift = at - bw_pair_load(last[i].at);
        last[i] = layout[i];
        at += drift * MOMENTUM + (bw_pair_load(anchors[i].at) - at) * pull;
        at = bw_pair_min(bw_pair_max(at, bw_pair_load(member->low)), bw_pair_load(member->high));
        bw_pair_store(layout[i].at, at);
        bw_pair moved = at - bw_pair_load(listed[i].at);
        farthest = bw_pair_max(bw_pair_max(moved, -moved), farthest);
    }
    return bw_max(farthest[BW_X], farthest[BW_Y]);
}

void bw_relax(bw_crowd *crowd, bw_spot *layout, double jitter) {
    bw_job *job = &crowd->job;
    const struct bw_job_block *mark = job->latest;
    bw_spot *listed = BW_JOB_ARRAY(job, bw_spot, crowd->count);
    bw_spot *last = BW_JOB_ARRAY(job, bw_spot, crowd->count);
    bw_spot *anchors = BW_JOB_ARRAY(job, bw_spot, crowd->count);
    if (!listed || !last || !anchors)
        return;
    for (uint32_t i = 0; i < crowd->count; i++) {
        anchors[i] = layout[i];
        for (int axis = 0; axis < 2; axis++)
            layout[i].at[axis] += (bw_job_random(job) - 0.5) * jitter * crowd->mean_size[axis];
        last[i] = layout[i];
    }
    double margin = MARGIN * bw_min(crowd->mean_size[BW_X], crowd->mean_size[BW_Y]);
    bw_couples couples = {0};
    for (int sweep = 0, listed_at = 0; sweep < SWEEPS; sweep++) {
        double left = 1 - (sweep + 1.0) / SWEEPS;
        double strayed =
            pull_home(crowd, anchors, FIRST_PULL * left * left * left, listed, last, layout);
        if (sweep == 0 || (strayed > 2 * margin && sweep - listed_at >= LEAST_SWEEPS_A_LISTING)) {
            bw_list_couples(crowd, layout, margin, &couples);
            for (uint32_t i = 0; i < crowd->count; i++)
                listed[i] = layout[i];
            listed_at = sweep;
        }
        if (!bw_job_goes_on(job, crowd->count + couples.count))
            break;
        push_apart(crowd->members, &couples, layout);
    }
    pull_home(crowd, anchors, 0, listed, layout, layout);
    BW_RELEASE(job->context, couples.at, couples.capacity);
    bw_job_unwind(job, mark);
}
