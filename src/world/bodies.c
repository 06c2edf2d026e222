/* Adds, places, configures and removes bodies, and lists those that a step moves. */
#include "world/contours.h"
#include "world/layers.h"

static void close_holes(bw_world *world, bw_roster *roster) {
    uint32_t kept = 0;
    for (size_t i = 0; i < roster->ids.count; i++) {
        bw_id id = roster->ids.at[i];
        if (id != BW_NO_ID) {
            bw_details_of(world, id)->roster_place = kept;
            roster->ids.at[kept++] = id;
        }
    }
    roster->ids.count = kept;
    roster->holes = 0;
}

static bool make_roster_room(bw_world *world, bw_roster_kind kind) {
    bw_roster *roster = &world->rosters[kind];
    if (!world->busy && roster->holes > roster->ids.count / 2)
        close_holes(world, roster);
    return kind == BW_UNLISTED || BW_MAKE_ROOM(&world->context, roster->ids, 1);
}

/* Joining needs the room made first. */
static void assign_roster(bw_world *world, bw_id id, bw_roster_kind kind) {
    bw_details *details = bw_details_of(world, id);
    if (details->roster == kind)
        return;
    if (details->roster != BW_UNLISTED) {
        world->rosters[details->roster].ids.at[details->roster_place] = BW_NO_ID;
        world->rosters[details->roster].holes++;
    }
    details->roster = kind;
    if (kind == BW_UNLISTED)
        return;
    bw_roster *roster = &world->rosters[kind];
    roster->unsorted |= !bw_index_is_newest(world->index, id);
    details->roster_place = (uint32_t)roster->ids.count;
    roster->ids.at[roster->ids.count++] = id;
}

bw_status bw_roster_tidy(bw_world *world, bw_roster_kind kind) {
    bw_roster *roster = &world->rosters[kind];
    if (!roster->unsorted)
        return BW_OK;
    close_holes(world, roster);
    bw_id_list list = {roster->ids.at, roster->ids.count, roster->ids.capacity};
    bw_status status = bw_index_sort(world->index, &list);
    roster->ids.at = list.ids;
    roster->ids.capacity = list.capacity;
    roster->unsorted = status != BW_OK;
    close_holes(world, roster);
    return status;
}

static bool is_sloped(const bw_traits *traits) {
    return traits->slope[0] != 1 || traits->slope[1] != 1;
}

static bw_roster_kind roster_for(bw_kind kind, const double velocity[2]) {
    if (kind == BW_ACTOR)
        return BW_ACTORS;
    return velocity[BW_X] != 0 || velocity[BW_Y] != 0 ? BW_DRIVEN : BW_UNLISTED;
}

static bool needs_details(const bw_body_settings *settings) {
    const bw_traits *traits = &settings->traits;
    return roster_for(settings->kind, traits->velocity) != BW_UNLISTED || is_sloped(traits) ||
           traits->gravity_scale != 1 || traits->max_fall != INFINITY || traits->nudge != 0 ||
           traits->bounciness != 1 || traits->max_slope >= 0;
}

static void count_body(bw_world *world, const bw_body *body, int change) {
    world->trigger_count += body->kind == BW_TRIGGER ? change : 0;
    world->slope_count += body->flags & BW_SLOPED ? change : 0;
    world->soft_count += body->response == BW_SOFT ? change : 0;
    world->shape_count += body->flags & BW_LIMITS_SLOPE ? change : 0;
}

/* The body has its details and its room on a roster by now, if it needs them. */
static void apply_settings(bw_world *world, bw_id id, const bw_body_settings *settings) {
    bw_body *body = bw_body_of(world, id);
    count_body(world, body, -1);
    body->flags = (settings->kind == BW_ACTOR ? body->flags & BW_CRUSHED : 0) |
                  (settings->filtered ? BW_FILTERED : 0) | (settings->reports ? BW_REPORTS : 0) |
                  (settings->pushes ? BW_PUSHES : 0) |
                  (is_sloped(&settings->traits) ? BW_SLOPED : 0) |
                  (settings->traits.max_slope >= 0 ? BW_LIMITS_SLOPE : 0);
    body->kind = settings->kind;
    body->response = settings->response;
    body->layer = settings->layer;
    body->mask = settings->mask;
    count_body(world, body, 1);
    if (body->details) {
        bw_details_of(world, id)->traits = settings->traits;
        assign_roster(world, id, roster_for(settings->kind, settings->traits.velocity));
    }
    world->changes++;
}

bw_status bw_world_add(bw_world *world, const bw_placement *placement,
                       const bw_body_settings *settings, bw_id *id) {
    if (!BW_MAKE_ROOM(&world->context, world->bodies, 1) ||
        !make_roster_room(world, roster_for(settings->kind, settings->traits.velocity)))
        return BW_NO_MEMORY;
    uint32_t details = 0;
    if (needs_details(settings)) {
        details = bw_take_details(world);
        if (!details)
            return BW_NO_MEMORY;
    }
    if (settings->kind == BW_SOLID)
        bw_note_change(world, bw_index_next_id(world->index));
    bw_contour *contour = NULL;
    bw_status status = placement->shape ? bw_prepare_contour(world, bw_index_next_id(world->index),
                                                             placement, &contour)
                                        : BW_OK;
    if (status == BW_OK)
        status = bw_index_add(world->index, &placement->rect, id);
    if (status != BW_OK) {
        bw_let_go_contour(&world->context, contour);
        if (details)
            BW_GIVE(world->details, details);
        return status;
    }
    world->bodies.count += *id == world->bodies.count;
    *bw_body_of(world, *id) =
        (bw_body){.size = {placement->size[BW_X], placement->size[BW_Y]}, .details = details};
    if (contour)
        bw_assign_contour(world, *id, contour);
    apply_settings(world, *id, settings);
    bw_layers_join(world, *id);
    world->scratch.nearby_is_current = false;
    return BW_OK;
}

bw_body_settings bw_world_settings(const bw_world *world, bw_id id) {
    const bw_body *body = bw_body_of(world, id);
    return (bw_body_settings){.kind = body->kind,
                              .response = body->response,
                              .layer = body->layer,
                              .mask = body->mask,
                              .filtered = body->flags & BW_FILTERED,
                              .reports = body->flags & BW_REPORTS,
                              .pushes = body->flags & BW_PUSHES,
                              .traits = *bw_traits_of(world, id)};
}

bw_status bw_world_configure(bw_world *world, bw_id id, const bw_body_settings *settings) {
    bool changes_role = bw_visit_role(world, id) != (settings->kind == BW_TRIGGER);
    if ((needs_details(settings) && !bw_ensure_details(world, id)) ||
        !make_roster_room(world, roster_for(settings->kind, settings->traits.velocity)) ||
        (changes_role && !bw_end_visits(world, id)))
        return BW_NO_MEMORY;
    bool changes_layer = bw_body_of(world, id)->layer != settings->layer;
    bool was_solid = bw_body_of(world, id)->kind == BW_SOLID;
    bool changes_slope =
        !bw_same(bw_pair_load(bw_world_slope(world, id)), bw_pair_load(settings->traits.slope));
    if (was_solid != (settings->kind == BW_SOLID) ||
        (was_solid && (changes_layer || changes_slope)))
        bw_note_change(world, id);
    apply_settings(world, id, settings);
    if (changes_layer) {
        bw_layers_leave(world, id);
        bw_layers_join(world, id);
        world->scratch.nearby_is_current = false;
    }
    return BW_OK;
}

const double *bw_world_slope(const bw_world *world, bw_id id) {
    return bw_traits_of(world, id)->slope;
}

const double *bw_world_velocity(const bw_world *world, bw_id id) {
    return bw_traits_of(world, id)->velocity;
}

bw_status bw_world_set_velocity(bw_world *world, bw_id id, const double velocity[2]) {
    bw_roster_kind roster = roster_for(bw_body_of(world, id)->kind, velocity);
    if (!bw_ensure_details(world, id) || !make_roster_room(world, roster))
        return BW_NO_MEMORY;
    for (int axis = 0; axis < 2; axis++)
        bw_details_of(world, id)->traits.velocity[axis] = velocity[axis];
    assign_roster(world, id, roster);
    return BW_OK;
}

void bw_place_body(bw_world *world, bw_id id, const bw_rect *rect) {
    bw_scratch *scratch = &world->scratch;
    /* The list may hold more than its window meets, but never less. */
    if (!bw_rect_intersects(bw_index_rect(world->index, id), &scratch->nearby_window))
        scratch->nearby_is_current = false;
    bw_set_rect(world, id, rect);
    world->changes++;
}

bw_status bw_world_set(bw_world *world, bw_id id, const bw_placement *placement) {
    bw_body *body = bw_body_of(world, id);
    if (placement->shape || body->build != BW_BOXY) {
        bw_contour *contour;
        if (body->kind == BW_SOLID)
            bw_note_change(world, id);
        if (bw_prepare_contour(world, id, placement, &contour) != BW_OK)
            return BW_NO_MEMORY;
        bw_assign_contour(world, id, contour);
    }
    bw_place_body(world, id, &placement->rect);
    for (int axis = 0; axis < 2; axis++)
        body->size[axis] = placement->size[axis];
    body->flags &= ~BW_CRUSHED;
    world->scratch.nearby_is_current = false;
    return bw_sense(world, id, &placement->rect, &placement->rect);
}

const double *bw_world_size(const bw_world *world, bw_id id) {
    return bw_body_of(world, id)->size;
}

bw_status bw_world_remove(bw_world *world, bw_id id) {
    if (!BW_RESERVE(&world->context, world->reapable.at, world->reapable.capacity,
                    world->removed_count + 1) ||
        !bw_end_visits(world, id))
        return BW_NO_MEMORY;
    bw_body *body = bw_body_of(world, id);
    if (body->kind == BW_SOLID)
        bw_note_change(world, id);
    if (body->details) {
        bw_clear_contacts(world, id);
        assign_roster(world, id, BW_UNLISTED);
    }
    count_body(world, body, -1);
    body->flags |= BW_REMOVED;
    world->removed_count++;
    world->changes++;
    bw_layers_leave(world, id);
    bw_index_withdraw(world->index, id);
    bw_mark_reapable(world, id);
    return BW_OK;
}

/* A movement under way has ids in hand without holding them, so none is freed meanwhile. */
bw_id bw_world_reap(bw_world *world) {
    while (!world->busy && world->reapable.count > 0) {
        bw_id id = world->reapable.at[--world->reapable.count];
        bw_body *body = bw_body_of(world, id);
        body->flags &= ~BW_REAPABLE;
        if (body->holds > 0)
            continue;
        if (body->details)
            BW_GIVE(world->details, body->details);
        body->details = 0;
        if (body->build != BW_BOXY)
            bw_assign_contour(world, id, NULL);
        world->removed_count--;
        bw_index_free_id(world->index, id);
        return id;
    }
    return BW_NO_ID;
}
