/* Simulated annealing. Labels may overlap at first, at a price that rises as the search cools. Any
 * that still do are then put in the nearest free places, and a last, cold stretch allows no
 * overlap. */
#include "layout/labels.h"

#include "geometry/plane.h"
#include "layout/free_space.h"
#include "world/index.h"

enum {
    TRIES_A_VISIT = 24,
    WARM_VISITS = 130, /* to each label, unless the work runs out */
    COLD_VISITS = 16,
    WORK_A_VISIT = 150,       /* in neighbours listed, on average */
    FREE_RECT_WORK = 20000000 /* things taken, times free rectangles */
};

static const double FARTHEST = 1e100;

/* Prices, as the length of leader that each is worth, in heights of a label. */
static const double A_LEADER = 0.3, THROUGH_A_LABEL = 12, THROUGH_AN_ANCHOR = 3,
                    THROUGH_A_LEADER = 0.5;
static const double NEAR_AN_ANCHOR = 0.25, NEAR = 0.3; /* and how near that is */
static const double HOTTEST = 4, COLDEST = 0.1;
static const double OFF_THE_USUAL_PLACE = 0.01; /* for each unit of distance */
static const double OVERLAP = 20;               /* for each unit of depth, at first */

/* In the index, each label with its leader comes first, then the anchors and then the obstacles. */
typedef struct annealer {
    bw_job job;
    bw_labelling all;
    bw_index *index;
    bw_id_list near;
    double unit, slack; /* the mean height, and the room that is left for rounding */
    double temperature, overlap_rate;
    size_t work;
} annealer;

static bw_pair nearest_in(const bw_rect *rect, bw_pair point) {
    return bw_pair_min(bw_pair_max(point, bw_pair_load(rect->min)), bw_pair_load(rect->max));
}

static void put(const annealer *self, bw_map_label *label, bw_pair corner) {
    bw_pair size = bw_pair_load(label->size), last = corner + size;
    if (self->all.bounds) {
        bw_pair limit = bw_pair_load(self->all.bounds->max);
        corner =
            bw_pair_max(bw_pair_min(corner, limit - size), bw_pair_load(self->all.bounds->min));
        last = bw_pair_min(corner + size, limit);
    }
    label->box = bw_rect_of_pairs(corner, last);
    label->leader[1] = nearest_in(&label->box, bw_middle(&label->anchor));
    label->leader[0] = nearest_in(&label->anchor, label->leader[1]);
    bw_pair way = label->leader[1] - label->leader[0];
    double adjacent = self->all.gap + 4 * self->slack;
    label->has_leader = !bw_pair_at_most(bw_pair_max(way, -way), (bw_pair){adjacent, adjacent});
}

static bw_rect reach_of(const bw_map_label *label) {
    return bw_rect_union(&label->box, &label->anchor);
}

/* What a label must keep the gap from. NULL for a label without a place. */
static const bw_rect *solid_of(const annealer *self, bw_id id) {
    if (id >= self->all.count)
        return bw_index_rect(self->index, id);
    return self->all.labels[id].is_placed ? &self->all.labels[id].box : NULL;
}

/* The least move that takes the box a gap away from the other; zero if it is that already. */
BW_INLINE bw_pair way_out(const annealer *self, const bw_rect *box, const bw_rect *other) {
    bw_pair back = bw_pair_load(box->max) + self->all.gap - bw_pair_load(other->min);
    bw_pair on = bw_pair_load(other->max) + self->all.gap - bw_pair_load(box->min);
    bw_pair depth = bw_pair_min(back, on), none = {0, 0};
    if (bw_min(depth[BW_X], depth[BW_Y]) <= 0)
        return none;
    bw_pair way = bw_pair_where_equal(depth, on, on + self->slack, -back - self->slack);
    return depth[BW_Y] < depth[BW_X] ? (bw_pair){0, way[BW_Y]} : (bw_pair){way[BW_X], 0};
}

static bool leads_through(const bw_map_label *label, const bw_rect *box) {
    bw_pair from = label->leader[0], way = label->leader[1] - from;
    bw_rect bounds =
        bw_rect_of_pairs(bw_pair_min(from, label->leader[1]), bw_pair_max(from, label->leader[1]));
    if (!label->has_leader || !bw_rect_intersects(&bounds, box))
        return false;
    bw_pair half = (bw_pair_load(box->max) - bw_pair_load(box->min)) / 2;
    return fabs(bw_cross(way, bw_middle(box) - from)) <=
           fabs(way[BW_X]) * half[BW_Y] + fabs(way[BW_Y]) * half[BW_X];
}

/* To the right of its anchor. */
static bw_pair usual_place(const annealer *self, const bw_map_label *label) {
    return (bw_pair){label->anchor.max[BW_X] + self->all.gap +
                         self->slack * (self->all.gap > 0 || label->is_round),
                     bw_middle(&label->anchor)[BW_Y] - label->size[BW_Y] / 2};
}

/* For seeming to belong to another anchor. */
static double price_of_confusion(const annealer *self, const bw_map_label *label,
                                 const bw_rect *anchor) {
    bw_rect spot = bw_inflated(anchor, self->all.gap), near = bw_inflated(&spot, self->unit * NEAR);
    return self->unit * (THROUGH_AN_ANCHOR * leads_through(label, &spot) +
                         NEAR_AN_ANCHOR * bw_rect_overlaps(&near, &label->box));
}

/* Among the neighbours that are listed. Counting stops once it passes the limit. */
static double price_of(const annealer *self, bw_id id, const bw_map_label *label, double limit) {
    double price =
        OFF_THE_USUAL_PLACE * bw_length(bw_pair_load(label->box.min) - usual_place(self, label));
    if (label->has_leader)
        price += A_LEADER * self->unit + bw_length(label->leader[1] - label->leader[0]);
    bw_rect reach = reach_of(label);
    reach = bw_inflated(&reach, self->all.gap + self->unit * NEAR);
    for (const bw_id *other = self->near.ids;
         other < self->near.ids + self->near.count && price <= limit; other++) {
        if (!bw_rect_intersects(&reach, bw_index_rect(self->index, *other)))
            continue;
        const bw_rect *solid = solid_of(self, *other);
        if (*other == id || !solid)
            continue;
        bw_pair way = way_out(self, &label->box, solid);
        if (!bw_same(way, (bw_pair){0, 0}))
            price += self->overlap_rate * (fabs(way[BW_X] + way[BW_Y]) + self->unit / 8);
        if (*other >= self->all.count) {
            bool is_other_anchor = *other < 2 * self->all.count && *other != self->all.count + id;
            price += is_other_anchor ? price_of_confusion(self, label, solid) : 0;
            continue;
        }
        const bw_map_label *neighbour = &self->all.labels[*other];
        price += THROUGH_A_LABEL * self->unit *
                 (leads_through(label, solid) + leads_through(neighbour, &label->box));
        if (label->has_leader && neighbour->has_leader &&
            bw_segments_cross(label->leader[0], label->leader[1], neighbour->leader[0],
                              neighbour->leader[1]))
            price += THROUGH_A_LEADER * self->unit;
    }
    return price;
}

/* Between -1 and 1. */
static bw_pair random_pair(annealer *self) {
    double x = bw_job_random(&self->job);
    return (bw_pair){x, bw_job_random(&self->job)} * 2 - 1;
}

/* A small step, or a place on a ring round the anchor. */
static void propose(annealer *self, bw_map_label *label, double range) {
    bw_pair size = bw_pair_load(label->size), way = random_pair(self);
    double choice = bw_job_random(&self->job), far = bw_job_random(&self->job);
    if (choice < 0.3) {
        put(self, label, bw_pair_load(label->box.min) + way * (far * self->unit));
    } else {
        bw_pair half =
            (bw_pair_load(label->anchor.max) - bw_pair_load(label->anchor.min) + size) / 2;
        half += self->all.gap + self->slack + (choice < 0.5 ? 0 : far * range);
        int axis = fabs(way[BW_Y]) > fabs(way[BW_X]);
        way = way / bw_max(fabs(way[axis]), DBL_MIN);
        put(self, label, bw_middle(&label->anchor) + way * half - size / 2);
    }
}

/* Out of the first two things that it has landed on, which packs labels tightly. */
static void slip_out(const annealer *self, bw_id id, bw_map_label *label) {
    bw_rect reach = bw_inflated(&label->box, self->all.gap);
    for (size_t i = 0, slips = 0; i < self->near.count && slips < 2; i++) {
        bw_id other = self->near.ids[i];
        const bw_rect *solid = solid_of(self, other);
        if (!solid || !bw_rect_overlaps(&reach, solid) || other == id)
            continue;
        put(self, label, bw_pair_load(label->box.min) + way_out(self, &label->box, solid));
        reach = bw_inflated(&label->box, self->all.gap);
        slips++;
    }
}

static bool list_neighbours(annealer *self, const bw_rect *window) {
    bw_rect reach = bw_inflated(window, self->all.gap + self->unit * NEAR);
    bw_job_note(&self->job, bw_index_query(self->index, &reach, &self->near));
    self->work += self->near.count;
    return bw_job_goes_on(&self->job, TRIES_A_VISIT * (8 + self->near.count));
}

static void settle(annealer *self, bw_id id, const bw_map_label *label) {
    bw_rect reach = reach_of(label);
    self->all.labels[id] = *label;
    bw_index_set(self->index, id, &reach);
}

/* Close to -log(random), but the same bits on every system. */
static double random_allowance(annealer *self) {
    double root = sqrt(1 - bw_job_random(&self->job));
    return 2 * (1 - root) / sqrt(root);
}

static void visit(annealer *self, bw_id id) {
    bw_map_label best = self->all.labels[id];
    double range = 1.2 * bw_length(best.leader[1] - best.leader[0]) + 3 * self->unit;
    bw_pair margin = bw_pair_load(best.size) + range + self->all.gap + self->unit;
    bw_rect window = bw_rect_of_pairs(bw_pair_load(best.anchor.min) - margin,
                                      bw_pair_load(best.anchor.max) + margin);
    if (!best.is_placed || !list_neighbours(self, &window))
        return;
    double price = price_of(self, id, &best, INFINITY);
    for (int i = 0; i < TRIES_A_VISIT && price > 0; i++) {
        bw_map_label trial = best;
        if (i == 0)
            put(self, &trial, usual_place(self, &trial));
        else
            propose(self, &trial, range);
        double limit = price + self->temperature * random_allowance(self);
        if (bw_length(trial.leader[1] - trial.leader[0]) > limit + self->all.gap + self->unit / 2)
            continue; /* its leader alone rules it out */
        slip_out(self, id, &trial);
        double trial_price =
            bw_rect_contains(&window, &trial.box) ? price_of(self, id, &trial, limit) : INFINITY;
        if (trial_price < limit) {
            best = trial;
            price = trial_price;
        }
    }
    settle(self, id, &best);
}

/* In a pile of anchors every label is a neighbour of all, so fewer visits are made. */
static void anneal(annealer *self, double visits, bool allows_overlaps) {
    double most_visits = visits * self->all.count, most_work = most_visits * WORK_A_VISIT;
    self->work = 0;
    for (size_t done = 0; self->all.count > 0 && self->job.status == BW_OK; done++) {
        double left = 1 - bw_max((double)done / most_visits, (double)self->work / most_work);
        if (left <= 0)
            return;
        self->temperature = self->unit * (allows_overlaps ? COLDEST + HOTTEST * left * left
                                                          : COLDEST * bw_max(2 * left - 1, 0));
        self->overlap_rate = allows_overlaps ? OVERLAP / (left + 0.02) : INFINITY;
        visit(self, (bw_id)(done % self->all.count));
    }
}

static bool overlaps_anything(annealer *self, bw_id id) {
    const bw_rect *box = &self->all.labels[id].box;
    for (size_t i = list_neighbours(self, box) ? self->near.count : 0; i-- > 0;) {
        const bw_rect *solid = solid_of(self, self->near.ids[i]);
        if (self->near.ids[i] != id && solid &&
            !bw_same(way_out(self, box, solid), (bw_pair){0, 0}))
            return true;
    }
    return false;
}

static void take_room(annealer *self, bw_free_space *space, const bw_rect *solid) {
    bw_rect taken = bw_inflated(solid, self->all.gap + self->slack);
    bw_free_space_take(space, &taken);
    bw_job_goes_on(&self->job, 8 * space->count);
}

/* Puts the labels that have no place in the nearest free ones, as far as there are any. */
static void place_the_rest(annealer *self, const bw_rect *region) {
    size_t total = 2 * (size_t)self->all.count + self->all.obstacle_count;
    bw_free_space space;
    if (!bw_free_space_init(
            &space, &self->job,
            (size_t)bw_clamp((double)FREE_RECT_WORK / (double)total, 128, 8 * (double)total + 128)))
        return;
    bw_pair least = {INFINITY, INFINITY};
    for (const bw_map_label *label = self->all.labels; label < self->all.labels + self->all.count;
         label++)
        least = label->is_placed ? least : bw_pair_min(least, bw_pair_load(label->size));
    bw_pair_store(space.least_size, least);
    bw_free_space_reset(&space, region);
    for (bw_id id = 0; id < total && isfinite(least[BW_X]) && self->job.status == BW_OK; id++)
        if (solid_of(self, id))
            take_room(self, &space, solid_of(self, id));
    for (bw_id id = 0; id < self->all.count && self->job.status == BW_OK; id++) {
        bw_map_label label = self->all.labels[id];
        bw_pair size = bw_pair_load(label.size), corner = bw_middle(&label.anchor) - size / 2;
        if (label.is_placed || !bw_find_free_place(&space, size, 0, &corner))
            continue;
        label.is_placed = true;
        put(self, &label, corner);
        settle(self, id, &label);
        take_room(self, &space, &label.box);
    }
}

/* Gives a region that holds everything, with room for all the labels to spare. */
static bw_rect measure(annealer *self) {
    const bw_labelling *all = &self->all;
    bw_rect region = all->labels->anchor;
    double sizes = 0;
    for (const bw_map_label *label = all->labels; label < all->labels + all->count; label++) {
        region = bw_rect_union(&region, &label->anchor);
        self->unit += bw_min(label->size[BW_X], label->size[BW_Y]) / all->count;
        sizes += label->size[BW_X] + label->size[BW_Y] + 4 * all->gap;
    }
    for (uint32_t i = 0; i < all->obstacle_count; i++)
        region = bw_rect_union(&region, &all->obstacles[i]);
    bw_rect whole = bw_inflated(&region, 2 * sizes);
    region = all->bounds ? *all->bounds : whole;
    if (!(bw_largest_coordinate(&whole) <= FARTHEST))
        bw_job_note(&self->job, BW_OUT_OF_RANGE);
    self->slack = 16 * DBL_EPSILON * bw_largest_coordinate(&whole) + DBL_MIN;
    self->unit = bw_max(self->unit, all->gap + self->slack);
    return region;
}

static void add_to_index(annealer *self, bw_rect rect) {
    if (bw_job_goes_on(&self->job, 16))
        bw_job_note(&self->job, bw_index_add(self->index, &rect, &(bw_id){0}));
}

static void label_all(annealer *self) {
    const bw_labelling *all = &self->all;
    bw_rect region = measure(self);
    for (bw_map_label *label = all->labels; label < all->labels + all->count; label++) {
        label->is_placed = bw_pair_at_most(bw_pair_load(label->size),
                                           bw_pair_load(region.max) - bw_pair_load(region.min));
        put(self, label, usual_place(self, label));
        add_to_index(self, reach_of(label));
    }
    for (size_t i = 0; i < (size_t)all->count + all->obstacle_count; i++)
        add_to_index(self, i < all->count ? all->labels[i].anchor : all->obstacles[i - all->count]);
    anneal(self, WARM_VISITS, true);
    for (bw_id id = all->count; id-- > 0 && self->job.status == BW_OK;) /* the earlier one stays */
        all->labels[id].is_placed &= !overlaps_anything(self, id);
    place_the_rest(self, &region);
    anneal(self, COLD_VISITS, false);
    for (bw_map_label *label = all->labels; label < all->labels + all->count; label++) {
        bw_pair middle = bw_middle(&label->anchor);
        if (label->is_round)
            label->leader[0] = middle + bw_unit(label->leader[1] - middle) *
                                            (label->anchor.max[BW_X] - middle[BW_X]);
    }
}

bw_status bw_layout_labels(const bw_context *context, const bw_labelling *request) {
    if (request->count == 0)
        return BW_OK;
    annealer self = {{.context = context}, *request, .index = bw_index_create(context)};
    if (!self.index)
        return BW_NO_MEMORY;
    label_all(&self);
    bw_index_destroy(self.index);
    BW_RELEASE(context, self.near.ids, self.near.capacity);
    return bw_job_unwind(&self.job, NULL);
}
