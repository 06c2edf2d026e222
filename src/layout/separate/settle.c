/* Turns a layout that is nearly clear into one that is, then solves its axes by turns. Each solve
 * keeps the order of the boxes that lie side by side, so the layout stays clear and no worse. */
#include "layout/separate/crowd.h"

#define SHALLOW 0.25 /* of a mean size: an overlap that is better undone on its own axis */

/* Sorts them by `after`, counting in `starts`, which is zeroed and ends with their number. */
static void list_rules(const bw_link *links, uint32_t count, uint32_t *starts, bw_rule *rules) {
    for (uint32_t i = 0; i < count; i++) {
        starts[i + 1] += links[i].left < count;
        if (links[i].right < count)
            starts[links[i].right + 1]++;
    }
    for (uint32_t i = 0; i < count; i++)
        starts[i + 1] += starts[i];
    for (uint32_t i = 0; i < count; i++) {
        if (links[i].left < count)
            rules[starts[i]++] = (bw_rule){links[i].left, i};
        if (links[i].right < count)
            rules[starts[links[i].right]++] = (bw_rule){i, links[i].right};
    }
}

/* Boxes that overlap on the other axis by no more than `slack` are left to that one. */
static bool solve_along(bw_crowd *crowd, bw_spot *layout, int axis, double slack,
                        bool only_clears) {
    bw_job *job = &crowd->job;
    const struct bw_job_block *mark = job->latest;
    uint32_t count = crowd->count;
    bw_rect *rects = BW_JOB_ARRAY(job, bw_rect, count);
    for (uint32_t i = 0; rects && i < count; i++)
        rects[i] = bw_member_rect(&crowd->members[i], layout[i]);
    const bw_link *links = rects ? bw_link_along(job, rects, count, axis, slack) : NULL;
    uint32_t *order = BW_JOB_ARRAY(job, uint32_t, count + 1);
    bw_rule *rules = BW_JOB_ARRAY(job, bw_rule, 2 * (size_t)count);
    bool feasible = false;
    if (links && order && rules) {
        list_rules(links, count, order, rules); /* borrows `order` before that is filled */
        bw_axis_problem problem = {axis, only_clears, order, rules, order[count]};
        for (uint32_t i = 0; i < count; i++)
            order[i] = links[i].block;
        feasible = bw_solve_axis(crowd, &problem, layout);
    }
    bw_job_unwind(job, mark);
    return feasible;
}

void bw_tighten(bw_crowd *crowd, bw_spot *layout, int first_axis) {
    solve_along(crowd, layout, first_axis, crowd->tolerance, false);
    solve_along(crowd, layout, !first_axis, crowd->tolerance, false);
}

static bool finish_settling(bw_crowd *crowd, bw_spot *layout, int first_axis) {
    if (!solve_along(crowd, layout, !first_axis, crowd->tolerance, false) &&
        !solve_along(crowd, layout, first_axis, crowd->tolerance, false))
        return false;
    bw_tighten(crowd, layout, first_axis);
    return crowd->job.status == BW_OK;
}

bool bw_settle(bw_crowd *crowd, bw_spot *layout, int first_axis) {
    solve_along(crowd, layout, first_axis, SHALLOW * crowd->mean_size[!first_axis], true);
    return finish_settling(crowd, layout, first_axis);
}

static double depth_on(const bw_rect *a, const bw_rect *b, int axis) {
    return bw_min(a->max[axis] - b->min[axis], b->max[axis] - a->min[axis]);
}

bool bw_settle_by_depth(bw_crowd *crowd, bw_spot *layout, int first_axis) {
    bw_job *job = &crowd->job;
    const struct bw_job_block *mark = job->latest;
    uint32_t count = crowd->count, *order = BW_JOB_ARRAY(job, uint32_t, count);
    bw_sort_entry *centres = BW_JOB_ARRAY(job, bw_sort_entry, count);
    bw_rule *rules = BW_JOB_ARRAY(job, bw_rule, (size_t)count * count / 2);
    if (!order || !centres || !rules)
        return false;
    for (uint32_t i = 0; i < count; i++)
        centres[i] = (bw_sort_entry){
            layout[i].at[first_axis] + crowd->members[i].size[first_axis] / 2, 0, i};
    bw_job_sort(job, centres, count);
    bw_axis_problem problem = {first_axis, false, order, rules, 0};
    for (uint32_t after = 0; after < count; after++) {
        order[after] = centres[after].index;
        bw_rect later = bw_member_rect(&crowd->members[order[after]], layout[order[after]]);
        for (uint32_t before = 0; before < after; before++) {
            bw_rect earlier = bw_member_rect(&crowd->members[order[before]], layout[order[before]]);
            double across = depth_on(&earlier, &later, !first_axis);
            if (across > 0 && depth_on(&earlier, &later, first_axis) <= across)
                rules[problem.rule_count++] = (bw_rule){before, after};
        }
    }
    bw_solve_axis(crowd, &problem, layout);
    bw_job_unwind(job, mark);
    return finish_settling(crowd, layout, first_axis);
}
