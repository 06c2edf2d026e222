/* Every change to an entity goes through here, which keeps the roster, the names, the places and
 * the world in step. */
#include "scene/scene.h"

#include "base/hash.h"

#include <string.h>

const char *const bw_setup_keys[] = {"width", "height", "background", "title",     "gravity",
                                     "paper", "wheel",  "typing",     "resizable", NULL};

bw_scene bw_new_scene(const bw_context *context, bw_world *world) {
    static const boxwood_color white = 0xFFFFFFFF;
    return (bw_scene){.context = context,
                      .world = world,
                      .setup.background = white,
                      .places = {.context = context, .world = world}};
}

void bw_scene_release(bw_scene *scene) {
    bw_places_release(&scene->places);
    BW_RELEASE(scene->context, scene->pages.at, scene->pages.capacity);
    BW_RELEASE(scene->context, scene->backdrops.at, scene->backdrops.capacity);
    BW_RELEASE(scene->context, scene->roster.at, scene->roster.capacity);
    BW_RELEASE(scene->context, scene->names.listings.at, scene->names.listings.capacity);
    BW_RELEASE(scene->context, scene->tags.listings.at, scene->tags.listings.capacity);
}

static void list_name(bw_scene *scene, bw_entity *entity) {
    bw_text name = entity->style.name;
    if (name.bytes)
        bw_directory_add(&scene->names, bw_hash_bytes(name.bytes, name.length), entity);
}

static void unlist_name(bw_scene *scene, const bw_entity *entity) {
    bw_text name = entity->style.name;
    if (name.bytes)
        bw_directory_remove(&scene->names, bw_hash_bytes(name.bytes, name.length), entity);
}

bw_entity *bw_find_named(const bw_scene *scene, bw_text name) {
    uint64_t key = bw_hash_bytes(name.bytes, name.length);
    bw_entity *entity = bw_directory_next(&scene->names, key, 0);
    while (entity && (entity->style.name.length != name.length ||
                      memcmp(entity->style.name.bytes, name.bytes, name.length) != 0))
        entity = bw_directory_next(&scene->names, key, entity->serial);
    return entity;
}

bool bw_scene_make_room(bw_scene *scene, const bw_entity *entity, size_t tag_count) {
    return BW_MAKE_ROOM(scene->context, scene->roster, 1) &&
           bw_directory_make_room(&scene->names, scene->context,
                                  entity->style.name.bytes != NULL) &&
           bw_directory_make_room(&scene->tags, scene->context, tag_count);
}

void bw_scene_add(bw_scene *scene, bw_entity *entity) {
    entity->serial = ++scene->last_serial;
    entity->in_scene = true;
    scene->roster.at[scene->roster.count++] = (bw_roster_entry){entity, entity->serial};
    list_name(scene, entity);
    bw_place_entity(&scene->places, entity);
}

/* The position in the roster of the first serial above this one. */
static size_t slot_after(const bw_scene *scene, uint64_t serial) {
    size_t low = 0, high = scene->roster.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (scene->roster.at[middle].serial <= serial)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bw_entity *bw_entity_after(const bw_scene *scene, uint64_t serial) {
    for (size_t slot = slot_after(scene, serial); slot < scene->roster.count; slot++)
        if (scene->roster.at[slot].entity)
            return scene->roster.at[slot].entity;
    return NULL;
}

static void compact(bw_scene *scene) {
    size_t count = 0;
    for (size_t slot = 0; slot < scene->roster.count; slot++)
        if (scene->roster.at[slot].entity)
            scene->roster.at[count++] = scene->roster.at[slot];
    scene->roster.count = count;
    scene->removed_count = 0;
}

void bw_scene_remove(bw_scene *scene, bw_entity *entity) {
    unlist_name(scene, entity);
    bw_unplace_entity(&scene->places, entity);
    entity->in_scene = false;
    scene->roster.at[slot_after(scene, entity->serial - 1)].entity = NULL;
    if (++scene->removed_count > scene->roster.count / 2)
        compact(scene);
}

static void place(bw_scene *scene, bw_entity *entity) {
    if (entity->in_scene)
        bw_place_entity(&scene->places, entity);
}

void bw_scene_set_shape(bw_scene *scene, bw_entity *entity, const bw_shape *shape) {
    entity->shape = *shape;
    place(scene, entity);
}

bw_status bw_scene_set_style(bw_scene *scene, bw_entity *entity, const bw_style *style) {
    bool is_renamed = entity->in_scene && style->name.bytes != entity->style.name.bytes;
    if (is_renamed) {
        if (!bw_directory_make_room(&scene->names, scene->context, 1))
            return BW_NO_MEMORY;
        unlist_name(scene, entity);
    }
    entity->style = *style;
    if (is_renamed)
        list_name(scene, entity);
    place(scene, entity);
    return BW_OK;
}

void bw_scene_link_body(bw_scene *scene, bw_entity *entity, bw_id body, const bw_outline *outline) {
    entity->shape = body == BW_NO_ID ? *bw_entity_shape(entity, scene->world)
                                     : bw_world_shape(scene->world, body);
    entity->body = body;
    if (outline)
        entity->shape.outline = outline;
    place(scene, entity);
}

bw_status bw_scene_add_body(bw_scene *scene, bw_entity *entity, const bw_placement *placement,
                            const bw_body_settings *settings) {
    bw_id body;
    bw_status status = bw_world_add(scene->world, placement, settings, &body);
    if (status == BW_OK)
        bw_scene_link_body(scene, entity, body, NULL);
    return status;
}

bw_status bw_scene_remove_body(bw_scene *scene, bw_entity *entity) {
    bw_status status = bw_world_remove(scene->world, entity->body);
    if (status == BW_OK)
        bw_scene_link_body(scene, entity, BW_NO_ID, NULL);
    return status;
}
