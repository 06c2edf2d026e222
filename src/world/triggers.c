/* Knows which items are inside which triggers, and reports each change. */
#include "world/nearby.h"

enum {
    ITEM,
    TRIGGER
};

enum {
    ENTERS,
    EXITS
};

typedef struct passage {
    bw_world *world;
    bw_id id;
    bw_leg leg;
    bool out_of_memory;
} passage;

static uint32_t first_visit(const bw_world *world, bw_id id) {
    return bw_body_of(world, id)->details ? bw_details_of(world, id)->first_visit : 0;
}

/* The pair's record, or 0. `other` is the one of them that is not moving, and bw_push_visits must
 * have been called for the one that is. */
static uint32_t find_visit(const bw_world *world, const bw_id pair[2], bw_id other) {
    uint32_t record = bw_body_of(world, other)->details ? bw_details_of(world, other)->visit : 0;
    const bw_visit *visit = record ? &world->visits.at[record] : NULL;
    return visit && visit->body[ITEM] == pair[ITEM] && visit->body[TRIGGER] == pair[TRIGGER]
               ? record
               : 0;
}

uint32_t bw_begin_visit(bw_world *world, const bw_id pair[2], const double normal[2]) {
    if (!bw_ensure_details(world, pair[ITEM]) || !bw_ensure_details(world, pair[TRIGGER]) ||
        !BW_MAKE_ROOM(&world->context, world->events, 1))
        return 0;
    uint32_t record = BW_TAKE(&world->context, world->visits);
    if (!record)
        return 0;
    bw_visit *visit = &world->visits.at[record];
    for (int role = ITEM; role <= TRIGGER; role++) {
        uint32_t *first = &bw_details_of(world, pair[role])->first_visit;
        visit->body[role] = pair[role];
        visit->previous[role] = 0;
        visit->next[role] = *first;
        if (*first)
            world->visits.at[*first].previous[role] = record;
        *first = bw_details_of(world, pair[role])->visit = record;
    }
    bw_contact contact = {.other = pair[TRIGGER]};
    for (int axis = 0; axis < 2 && (bw_body_of(world, pair[TRIGGER])->flags & BW_REPORTS); axis++)
        contact.normal[axis] = normal[axis];
    return bw_queue_event(world, BW_EVENT_ENTER, pair[ITEM], &contact) ? record : 0;
}

bool bw_end_visit(bw_world *world, uint32_t record) {
    bw_visit visit = world->visits.at[record];
    if (!bw_queue_event(world, BW_EVENT_EXIT, visit.body[ITEM],
                        &(bw_contact){.other = visit.body[TRIGGER]}))
        return false;
    for (int role = ITEM; role <= TRIGGER; role++) {
        if (visit.next[role])
            world->visits.at[visit.next[role]].previous[role] = visit.previous[role];
        if (visit.previous[role])
            world->visits.at[visit.previous[role]].next[role] = visit.next[role];
        else
            bw_details_of(world, visit.body[role])->first_visit = visit.next[role];
    }
    world->visits.at[record].body[TRIGGER] = BW_NO_ID;
    BW_GIVE(world->visits, record);
    return true;
}

bool bw_push_visits(bw_world *world, bw_id id) {
    int role = bw_visit_role(world, id);
    for (uint32_t at = first_visit(world, id); at; at = world->visits.at[at].next[role]) {
        bw_id other = world->visits.at[at].body[!role];
        bw_details_of(world, other)->visit = at;
        if (!bw_push_hit(world, other, (bw_hit){.visit = at}))
            return false;
    }
    return true;
}

static void make_pair(const bw_world *world, bw_id id, bw_id other, bw_id pair[2]) {
    int role = bw_visit_role(world, id);
    pair[role] = id;
    pair[!role] = other;
}

/* Notes that the body enters or leaves `other` at time t. */
static void note(passage *path, bw_id other, double t) {
    path->out_of_memory |= !bw_push_hit(path->world, other, (bw_hit){.t = t});
}

static bw_obstacle zone_of(const passage *path, bw_id other) {
    return bw_zone_for(path->world, path->id, other, bw_index_rect(path->world->index, other));
}

static void note_exits(passage *path) {
    bw_scratch *scratch = &path->world->scratch;
    size_t kept = scratch->hits.count;
    path->out_of_memory |= !bw_push_visits(path->world, path->id);
    for (size_t i = kept; i < scratch->hits.count; i++) {
        bw_hit hit = scratch->hits.at[i];
        bw_obstacle zone = zone_of(path, hit.id);
        double times[2] = {-1, -1};
        if (bw_leg_ends_in(&path->leg, &zone))
            continue;
        bw_leg_times_in(&path->leg, &zone, times);
        hit.t = times[EXITS];
        scratch->hits.at[kept++] = hit;
    }
    scratch->hits.count = kept;
}

static double note_entry(void *user, bw_id other) {
    passage *path = user;
    const bw_world *world = path->world;
    if (bw_visit_role(world, other) == bw_visit_role(world, path->id) ||
        !bw_is_in_mask(world, other, bw_body_of(world, path->id)->mask))
        return 1;
    bw_obstacle zone = zone_of(path, other);
    double times[2] = {1, 1};
    bool passes = bw_leg_times_in(&path->leg, &zone, times),
         stays = bw_leg_ends_in(&path->leg, &zone);
    bw_id pair[2];
    make_pair(world, path->id, other, pair);
    if ((passes || stays) && !find_visit(world, pair, other)) {
        note(path, other, times[ENTERS]);
        if (!stays)
            note(path, other, times[EXITS]);
    }
    return 1;
}

/* Acts on the changes noted from `base` on, in the order met. */
static bool report(const passage *path, size_t base) {
    bw_world *world = path->world;
    bw_scratch *scratch = &world->scratch;
    bool done = !path->out_of_memory &&
                BW_MAKE_ROOM(&world->context, world->events, scratch->hits.count - base);
    bw_sort_hits(scratch, base);
    for (size_t i = base; done && i < scratch->hits.count; i++) {
        bw_id pair[2];
        bw_id other = scratch->hits.at[i].id;
        double normal[2] = {0, 0};
        make_pair(world, path->id, other, pair);
        bw_obstacle zone = zone_of(path, other);
        if (bw_body_of(world, pair[TRIGGER])->flags & BW_REPORTS)
            bw_entry_normal(&path->leg, &zone, pair[ITEM] == other ? -1 : 1, normal);
        uint32_t visit = find_visit(world, pair, other);
        done = visit ? bw_end_visit(world, visit) : bw_begin_visit(world, pair, normal);
    }
    scratch->hits.count = base;
    return done;
}

bool bw_end_visits(bw_world *world, bw_id id) {
    passage path = {.world = world, .id = id};
    size_t base = world->scratch.hits.count;
    path.out_of_memory = !bw_push_visits(world, id);
    return report(&path, base);
}

bw_status bw_sense(bw_world *world, bw_id id, const bw_rect *from, const bw_rect *to) {
    if (world->trigger_count == 0)
        return BW_OK;
    passage path = {.world = world, .id = id, .leg = bw_leg_between(from, to)};
    size_t base = world->scratch.hits.count;
    note_exits(&path);
    uint32_t mask = bw_body_of(world, id)->mask;
    path.out_of_memory |= bw_visit_along(world, &path.leg, mask, 0, note_entry, &path) != BW_OK;
    return report(&path, base) ? BW_OK : BW_NO_MEMORY;
}
