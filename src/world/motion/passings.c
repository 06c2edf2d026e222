/* Finds the enters and exits of a step, from the ways that items and triggers have really gone. */
#include "base/sort.h"
#include "world/motion/step.h"

enum {
    ITEM,
    TRIGGER
};

enum {
    TRAVELLERS_BETWEEN_STOP_CHECKS = 16 /* each may be in thousands of triggers */
};

typedef struct pairing {
    bw_step *step;
    bw_passing passing;
    bw_course trigger; /* which goes straight */
    uint32_t visit;    /* at the start, or 0 */
    bool is_inside, may_enter;
} pairing;

static void note(pairing *pair, double time) {
    bw_step *step = pair->step;
    pair->passing.time = bw_max(time, pair->passing.time);
    pair->is_inside = !pair->is_inside;
    if (pair->passing.place == SIZE_MAX) {
        pair->passing.place = step->visits.count;
        if (!BW_APPEND(&step->context, step->visits, pair->visit))
            bw_motion_note(&step->motion, BW_NO_MEMORY);
    }
    if (!BW_MAKE_ROOM(&step->context, step->passings,
                      step->passings.count / 2 + 2)) /* and the sort's */
        bw_motion_note(&step->motion, BW_NO_MEMORY);
    else
        step->passings.at[step->passings.count++] = pair->passing;
}

static void follow_leg(pairing *pair, const bw_rect *from, const bw_rect *to, double begins,
                       double ends) {
    bw_rect zone = bw_course_at(&pair->trigger, begins),
            last_zone = bw_course_at(&pair->trigger, ends);
    bw_leg leg = bw_relative_leg(from, to, &zone, &last_zone);
    double times[2] = {1, 0};
    const bw_world *world = pair->step->motion.world;
    const bw_id *ids = pair->passing.pair;
    bw_obstacle first = bw_zone_for(world, ids[ITEM], ids[TRIGGER], &zone), last = first;
    last.rect = last_zone;
    bool passes = bw_leg_times_in(&leg, &first, times);
    bool stays = bw_penetrates(to, &last, bw_tolerance(to));
    if (!pair->is_inside && pair->may_enter && (passes || stays)) {
        if (bw_body_of(world, ids[TRIGGER])->flags & BW_REPORTS)
            bw_entry_normal(&leg, &first, 1, pair->passing.normal);
        note(pair, begins + (ends - begins) * times[0]);
    }
    if (pair->is_inside && !stays)
        note(pair, begins + (ends - begins) * times[1]);
}

/* The mask of whichever moves decides. */
static bool notices(const bw_step *step, bw_id id, bw_id other) {
    const bw_world *world = step->motion.world;
    return bw_is_travelling(step, id) && bw_is_in_mask(world, other, bw_body_of(world, id)->mask);
}

static void follow_pair(bw_step *step, bw_id item, bw_id trigger, uint32_t visit) {
    const bw_world *world = step->motion.world;
    pairing pair = {step,
                    {0,
                     {bw_index_rank(world->index, item), bw_index_rank(world->index, trigger)},
                     .pair = {item, trigger},
                     .place = SIZE_MAX},
                    .visit = visit,
                    .is_inside = visit,
                    .may_enter = notices(step, item, trigger) || notices(step, trigger, item)};
    bw_course spare;
    pair.trigger = *bw_course_of(step, trigger, &spare);
    const bw_traveller *traveller = bw_traveller_of(step, item);
    if (!traveller || !traveller->mover.first_leg) {
        const bw_course *course = bw_course_of(step, item, &spare);
        follow_leg(&pair, &course->from, &course->to, 0, 1);
        return;
    }
    double begins = 0;
    for (size_t link = traveller->mover.first_leg; link;) {
        const bw_entry *leg = &world->scratch.journal.at[link - 1];
        follow_leg(&pair, &leg->from, &leg->to, begins, leg->time);
        begins = leg->time;
        link = leg->link;
    }
}

typedef struct canvass {
    bw_step *step;
    bw_id id;
} canvass;

static double keep_if_partner(void *user, bw_id other) {
    const canvass *search = user;
    const bw_world *world = search->step->motion.world;
    if (bw_visit_role(world, other) != bw_visit_role(world, search->id) &&
        !bw_is_removed(world, other))
        bw_motion_push_hit(&search->step->motion, other, (bw_hit){0});
    return 1;
}

static void follow_traveller(bw_step *step, bw_traveller *traveller) {
    bw_world *world = step->motion.world;
    bw_scratch *scratch = &world->scratch;
    canvass search = {step, traveller->mover.id};
    size_t base = scratch->hits.count;
    if (!bw_push_visits(world, search.id)) /* first, as the sort keeps the order of equals */
        bw_motion_note(&step->motion, BW_NO_MEMORY);
    for (size_t link = traveller->mover.first_leg; link;
         link = scratch->journal.at[link - 1].link) {
        const bw_entry *leg = &scratch->journal.at[link - 1];
        if (!leg->link || !bw_rect_equals(&leg->from, &leg->to))
            bw_visit_neighbours(traveller, &leg->from, &leg->to, keep_if_partner, &search);
    }
    bw_sort_hits(scratch, base);
    for (size_t i = base; i < scratch->hits.count; i++) {
        bw_hit other = scratch->hits.at[i];
        if (i > base && other.id == scratch->hits.at[i - 1].id)
            continue;
        if (traveller->kind != BW_TRIGGER)
            follow_pair(step, search.id, other.id, other.visit);
        else if (!bw_traveller_of(step, other.id)) /* a woken item finds its own triggers */
            follow_pair(step, other.id, search.id, other.visit);
    }
    scratch->hits.count = base;
}

static bool precedes(void *user, const bw_passing *a, const bw_passing *b) {
    (void)user;
    if (a->time != b->time)
        return a->time < b->time;
    return a->ranks[ITEM] != b->ranks[ITEM] ? a->ranks[ITEM] < b->ranks[ITEM]
                                            : a->ranks[TRIGGER] < b->ranks[TRIGGER];
}

BW_DEFINE_SORT(sort_passings, bw_passing, precedes)

void bw_find_passings(bw_step *step) {
    for (size_t i = 0; i < step->traveller_count && bw_motion_goes_on(&step->motion); i++) {
        bw_traveller *traveller = bw_nth_traveller(step, i);
        if (bw_is_travelling(step, traveller->mover.id))
            follow_traveller(step, traveller);
        if (i % TRAVELLERS_BETWEEN_STOP_CHECKS == 0 && bw_should_stop(&step->context))
            bw_motion_note(&step->motion, BW_STOPPED);
    }
    size_t count = step->passings.count;
    if (count > 1 &&
        !sort_passings(&step->context, NULL, step->passings.at, count, step->passings.at + count))
        bw_motion_note(&step->motion, BW_STOPPED);
}
