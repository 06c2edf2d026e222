/* Keeps the shelves, and searches them. */
#include "scene/places.h"

#include <math.h>

enum {
    BEFORE,
    AFTER
};

enum {
    FINEST_OUTLINE = -16, /* the power of two of the first class; the last has no bound */
    FIRST_SHELF_PIXELS = 8,
    SHELF_RATIO = 4
};

static void release_list(const bw_context *context, const bw_entity_list *list) {
    bw_release(context, (void *)list->at, list->capacity, sizeof(bw_entity *));
}

void bw_places_release(bw_places *places) {
    for (int i = 0; i < BW_SHELF_COUNT; i++) {
        bw_index_destroy(places->shelves[i].index);
        release_list(places->context, &places->shelves[i].by_id);
    }
    release_list(places->context, &places->bodies.by_id);
    BW_RELEASE(places->context, places->ids.ids, places->ids.capacity);
}

static bool reserve(const bw_places *places, bw_entity_list *list, size_t needed) {
    return needed <= list->capacity || bw_grow(places->context, (void *)&list->at, &list->capacity,
                                               needed, sizeof(bw_entity *));
}

static bool make_room_for_id(const bw_places *places, bw_shelf *shelf, bw_id id) {
    if (!reserve(places, &shelf->by_id, (size_t)id + 1))
        return false;
    while (shelf->by_id.count <= id)
        shelf->by_id.at[shelf->by_id.count++] = NULL;
    return true;
}

/* The link that leads from the entity's neighbour on that side back to it. */
static bw_entity **link_from(bw_places *places, const bw_entity *entity, int side) {
    bw_entity *neighbour = entity->place.neighbours[side];
    return neighbour ? &neighbour->place.neighbours[!side] : &places->loose_ends[!side];
}

static void lay_loose(bw_places *places, bw_entity *entity) {
    entity->place = (bw_place){&places->loose, .neighbours = {places->loose_ends[BEFORE]}};
    for (int side = BEFORE; side <= AFTER; side++)
        *link_from(places, entity, side) = entity;
}

void bw_unplace_entity(bw_places *places, bw_entity *entity) {
    bw_place *place = &entity->place;
    bw_shelf *shelf = place->shelf;
    if (shelf == &places->loose) {
        for (int side = BEFORE; side <= AFTER; side++)
            *link_from(places, entity, side) = place->neighbours[!side];
    } else if (shelf == &places->bodies) {
        shelf->by_id.at[place->id] = NULL;
        places->outline_counts[place->outline_class]--;
    } else if (shelf) {
        bw_index_remove(shelf->index, place->id);
        if (bw_index_count(shelf->index) == 0)
            shelf->pixels = 0;
    }
    place->shelf = NULL;
}

static bool shelve_body(bw_places *places, bw_entity *entity, double overhang) {
    if (!make_room_for_id(places, &places->bodies, entity->body))
        return false;
    int power = FINEST_OUTLINE;
    if (overhang > 0)
        frexp(bw_min(overhang, DBL_MAX), &power);
    int outline_class = (int)bw_clamp(power - FINEST_OUTLINE, 0, BW_OUTLINE_CLASSES - 1);
    places->outline_counts[outline_class]++;
    places->bodies.by_id.at[entity->body] = entity;
    entity->place = (bw_place){&places->bodies, .id = entity->body, .outline_class = outline_class};
    return true;
}

static double widest_outline(const bw_places *places) {
    int last = BW_OUTLINE_CLASSES - 1, widest = last;
    while (widest > 0 && places->outline_counts[widest] == 0)
        widest--;
    return widest == last ? INFINITY : ldexp(1, widest + FINEST_OUTLINE);
}

static bw_shelf *shelf_for(bw_places *places, double pixels) {
    int number = 0;
    for (int most = FIRST_SHELF_PIXELS; pixels > most && number < BW_SHELF_COUNT - 1; number++)
        most *= SHELF_RATIO;
    return &places->shelves[number];
}

static bool shelve(bw_places *places, bw_shelf *shelf, bw_entity *entity, const bw_rect *rect) {
    bw_id id;
    if (!shelf->index)
        shelf->index = bw_index_create(places->context);
    if (!shelf->index || !make_room_for_id(places, shelf, bw_index_next_id(shelf->index)) ||
        bw_index_add(shelf->index, rect, &id) != BW_OK)
        return false;
    shelf->by_id.at[id] = entity;
    entity->place = (bw_place){shelf, .id = id};
    return true;
}

void bw_place_entity(bw_places *places, bw_entity *entity) {
    bw_painted_bounds bounds;
    bw_shelf *shelf = !bw_find_painted_bounds(entity, &bounds) ? &places->loose
                      : entity->body != BW_NO_ID               ? &places->bodies
                                                               : shelf_for(places, bounds.pixels);
    if (shelf != entity->place.shelf || shelf == &places->bodies) {
        bw_unplace_entity(places, entity);
        if (shelf == &places->loose ||
            !(shelf == &places->bodies ? shelve_body(places, entity, bounds.units)
                                       : shelve(places, shelf, entity, &bounds.rect)))
            lay_loose(places, entity);
    } else if (shelf != &places->loose) {
        bw_index_set(shelf->index, entity->place.id, &bounds.rect);
    }
    shelf->pixels = bw_max(shelf->pixels, bounds.pixels);
}

static bw_status search(bw_places *places, const bw_shelf *shelf, bw_index *index,
                        const bw_rect *window, double reach, bw_entity_list *found) {
    if (shelf->pixels == 0)
        return BW_OK;
    bw_rect wider = bw_inflated(window, reach);
    bw_status status = bw_index_query(index, &wider, &places->ids);
    if (status != BW_OK)
        return status;
    if (!reserve(places, found, found->count + places->ids.count))
        return BW_NO_MEMORY;
    for (size_t i = 0; i < places->ids.count; i++) {
        bw_id id = places->ids.ids[i];
        if (id < shelf->by_id.count && shelf->by_id.at[id])
            found->at[found->count++] = shelf->by_id.at[id];
    }
    return BW_OK;
}

bw_status bw_find_entities(bw_places *places, const bw_rect *window, double scale,
                           bw_entity_list *found) {
    found->count = 0;
    bw_status status = search(places, &places->bodies, bw_world_index(places->world), window,
                              widest_outline(places) + places->bodies.pixels / scale, found);
    for (const bw_shelf *shelf = places->shelves;
         status == BW_OK && shelf < places->shelves + BW_SHELF_COUNT; shelf++)
        if (shelf->index)
            status = search(places, shelf, shelf->index, window, shelf->pixels / scale, found);
    for (bw_entity *entity = places->loose_ends[AFTER]; entity;
         entity = entity->place.neighbours[AFTER]) {
        if (!reserve(places, found, found->count + 1))
            return BW_NO_MEMORY;
        found->at[found->count++] = entity;
    }
    return status;
}
