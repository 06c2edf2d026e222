/* Slides legs sideways, each in turn, between its neighbours. None passes another, or a box's side.
 */
#include "layout/neighbours.h"
#include "layout/route/router.h"

enum {
    MOST_ROUNDS = 2000
};

#define NONE UINT32_MAX

/* A leg, or a side of a box. */
typedef struct member {
    double *number; /* NULL for a side */
    double at;
    uint32_t owner, leg;    /* a link and a leg of it, or a box */
    uint32_t neighbours[2]; /* the first of those below and of those above */
    uint32_t beside[2][2];  /* at each end of the link: the next leg on that side of the box, below
                               and above */
    bool is_stale;
} member;

typedef struct neighbour {
    uint32_t member, next;
    double clearance, firmness;
} neighbour;

typedef struct spreading {
    bw_router *router;
    int axis;
    member *members;
    neighbour *neighbours;
    uint32_t count, neighbour_count;
} spreading;

/* How many legs lie between a leg and that end of its route. */
static uint32_t legs_to_end(const spreading *self, const member *leg, int end) {
    return end ? self->router->routes[leg->owner].legs - leg->leg : leg->leg - 1;
}

static void add_member(spreading *self, bw_rect *rects, member added, double from, double to,
                       double margin) {
    added.neighbours[0] = added.neighbours[1] = NONE;
    for (int i = 0; i < 4; i++)
        added.beside[i / 2][i % 2] = NONE;
    rects[self->count].min[self->axis] = rects[self->count].max[self->axis] = added.at;
    rects[self->count].min[!self->axis] = bw_min(from, to) - margin;
    rects[self->count].max[!self->axis] = bw_max(from, to) + margin;
    self->members[self->count++] = added;
}

/* Their rectangles share a stretch if they could come too near each other. */
static void list_members(spreading *self, bw_rect *rects) {
    const bw_diagram *diagram = &self->router->diagram;
    for (uint32_t link = 0; link < diagram->link_count; link++) {
        const bw_route *route = &self->router->routes[link];
        for (uint32_t leg = route->axis == self->axis ? 2 : 1; leg <= route->legs; leg += 2) {
            double *number = self->router->numbers.at + route->first + leg;
            add_member(self, rects, (member){number, *number, link, leg, .is_stale = true},
                       number[-1], number[1], diagram->spacing / 2);
        }
    }
    for (uint32_t i = 0; i < 2 * diagram->box_count; i++) {
        const bw_rect *box = &diagram->boxes[i / 2];
        add_member(self, rects,
                   (member){NULL, (i % 2 ? box->max : box->min)[self->axis], .owner = i / 2},
                   box->min[!self->axis], box->max[!self->axis],
                   bw_max(diagram->gap - diagram->spacing / 2, 0));
    }
}

static double clearance_between(const spreading *self, const member *leg, const member *other) {
    const bw_router *router = self->router;
    if (other->number)
        return router->diagram.spacing;
    const bw_rect *box = &router->diagram.boxes[other->owner];
    double clearance = router->diagram.gap;
    for (int end = 0; end < 2; end++) {
        uint32_t between = bw_rect_equals(box, bw_end_box(router, leg->owner, end))
                               ? legs_to_end(self, leg, end)
                               : 2;
        if (between == 0)
            return bw_corner_room(router, box, self->axis);
        clearance = between == 1 ? bw_end_length(router) : clearance;
    }
    return clearance;
}

static void join(spreading *self, const uint32_t pair[2]) {
    for (int i = 0; i < 2; i++) {
        member *leg = &self->members[pair[i]];
        const member *other = &self->members[pair[!i]];
        if (!leg->number)
            continue;
        /* Where room is short, a route's own step gives way first, and a box's gap last. */
        double firmness = !other->number ? 16 : other->owner != leg->owner ? 4 : 1;
        self->neighbours[self->neighbour_count] = (neighbour){
            pair[!i], leg->neighbours[!i], clearance_between(self, leg, other), firmness};
        leg->neighbours[!i] = self->neighbour_count++;
    }
}

/* The links are in order along the axis, so the legs that end on one side come in their order too.
 */
static void find_neighbours(spreading *self, const bw_link *links) {
    const bw_router *router = self->router;
    uint32_t *latest =
        BW_JOB_ARRAY(&self->router->job, uint32_t, 2 * (size_t)router->diagram.box_count);
    for (uint32_t place = 0; latest && place < self->count; place++) {
        uint32_t id = links[place].block;
        if (links[place].left < self->count)
            join(self, (uint32_t[]){links[links[place].left].block, id});
        if (links[place].right < self->count)
            join(self, (uint32_t[]){id, links[links[place].right].block});
    }
    bw_sort_entry *order = BW_JOB_ARRAY(&self->router->job, bw_sort_entry, self->count);
    for (uint32_t place = 0; order && place < self->count; place++)
        order[place] = (bw_sort_entry){self->members[links[place].block].at, 0, links[place].block};
    if (!order || !latest || !bw_job_sort(&self->router->job, order, self->count))
        return;
    for (uint32_t i = 0; i < 2 * self->count; i++) {
        uint32_t id = order[i / 2].index, end = i % 2;
        member *leg = &self->members[id];
        if (!leg->number || legs_to_end(self, leg, (int)end) > 0)
            continue;
        uint32_t box = router->diagram.links[leg->owner].boxes[end];
        uint32_t *before = &latest[2 * box + (leg->number[end ? 1 : -1] !=
                                              router->diagram.boxes[box].min[!self->axis])];
        if (*before) {
            leg->beside[end][0] = (*before - 1) / 2;
            self->members[leg->beside[end][0]].beside[(*before - 1) % 2][1] = id;
        }
        *before = 2 * id + end + 1;
    }
}

/* Where a leg may be, if the least firm clearance keeps that share. */
static bw_span room_for(const spreading *self, const member *leg, double share) {
    double limits[] = {-INFINITY, -INFINITY}; /* the second is negated */
    for (int side = 0; side < 2; side++)
        for (uint32_t i = leg->neighbours[side]; i != NONE; i = self->neighbours[i].next) {
            const neighbour *next = &self->neighbours[i];
            double at = self->members[next->member].at,
                   clearance = next->clearance * bw_min(share * next->firmness, 1);
            limits[side] = bw_max(limits[side], (side ? -at : at) + clearance);
        }
    return (bw_span){limits[0], -limits[1]};
}

/* With too little room for all its clearances, it keeps as much of them as it can. */
static double squeezed_place(const spreading *self, const member *leg) {
    double kept = 0, step = 1;
    for (int i = 0; i < 30; i++) {
        bw_span room = room_for(self, leg, kept + (step /= 2));
        kept += room.left <= room.right ? step : 0;
    }
    bw_span room = room_for(self, leg, kept);
    return (room.left + room.right) / 2;
}

/* Of a leg at an end of its route: the stretch between the ends or corners on either side of it. */
static bw_span share_of_sides(const spreading *self, const member *leg) {
    bw_span share = {-INFINITY, INFINITY};
    for (int end = 0; end < 2; end++) {
        if (legs_to_end(self, leg, end) > 0)
            continue;
        const bw_rect *box = bw_end_box(self->router, leg->owner, end);
        const uint32_t *beside = leg->beside[end];
        share.left = bw_max(share.left,
                            beside[0] == NONE ? box->min[self->axis] : self->members[beside[0]].at);
        share.right = bw_min(share.right, beside[1] == NONE ? box->max[self->axis]
                                                            : self->members[beside[1]].at);
    }
    return share;
}

/* An end stands midway between the next ones, and a step in the middle of its channel. A leg that
 * the route goes out to and comes back from is drawn in as far as it may be. */
static double best_place(const spreading *self, const member *leg) {
    bw_span room = room_for(self, leg, 1), share = share_of_sides(self, leg);
    double place;
    if (isfinite(share.left)) {
        place = (share.left + share.right) / 2;
    } else {
        double low = bw_min(leg->number[-2], leg->number[2]),
               high = bw_max(leg->number[-2], leg->number[2]);
        bw_span channel = room_for(self, leg, 0);
        place = leg->at < low    ? low
                : leg->at > high ? high
                                 : (bw_max(channel.left, low) + bw_min(channel.right, high)) / 2;
    }
    place = room.left <= room.right ? bw_clamp(place, room.left, room.right)
                                    : squeezed_place(self, leg);
    return bw_clamp(place, share.left, share.right);
}

static void mark_stale_around(spreading *self, const member *leg) {
    for (int side = 0; side < 2; side++) {
        for (uint32_t i = leg->neighbours[side]; i != NONE; i = self->neighbours[i].next)
            self->members[self->neighbours[i].member].is_stale = true;
        for (int end = 0; end < 2; end++)
            if (leg->beside[end][side] != NONE)
                self->members[leg->beside[end][side]].is_stale = true;
    }
}

static bool slide_all(spreading *self, double tolerance) {
    bool has_moved = false;
    for (member *leg = self->members; leg < self->members + self->count && leg->number; leg++) {
        if (!leg->is_stale || !bw_job_goes_on(&self->router->job, 32))
            continue;
        double place = best_place(self, leg);
        leg->is_stale = false;
        if (fabs(place - leg->at) > tolerance) {
            mark_stale_around(self, leg);
            has_moved = true;
        }
        *leg->number = leg->at = place;
    }
    return has_moved;
}

void bw_spread_legs(bw_router *router, int axis, double tolerance) {
    bw_job *job = &router->job;
    const struct bw_job_block *mark = job->latest;
    size_t most = 2 * (size_t)router->diagram.box_count;
    for (uint32_t link = 0; link < router->diagram.link_count; link++)
        most += (router->routes[link].legs + 1) / 2;
    spreading self = {router, axis, BW_JOB_ARRAY(job, member, most),
                      .neighbours = BW_JOB_ARRAY(job, neighbour, 4 * most)};
    bw_rect *rects = BW_JOB_ARRAY(job, bw_rect, most);
    if (self.members && self.neighbours && rects) {
        list_members(&self, rects);
        const bw_link *links = bw_link_along(job, rects, self.count, axis, 1e-5 * router->unit);
        if (links)
            find_neighbours(&self, links);
        for (int round = 0; round < MOST_ROUNDS && slide_all(&self, tolerance);)
            round++;
    }
    bw_job_unwind(job, mark);
}
