/* The scene: its entities in the order added, where to look for them, and the picture's set-up. */
#ifndef BW_RUNTIME_SCENE_SCENE_H
#define BW_RUNTIME_SCENE_SCENE_H

#include "runtime/scene/entity.h"
#include "world/world.h"

/* An index of entities that have no body. */
typedef struct bw_entity_index {
    bw_index *rects;
    bw_entity **entities; /* by id */
    size_t capacity, ids_used;
} bw_entity_index;

/* A removed entity leaves its serial behind until the roster is compacted, so that a loop can
 * always find its place again. */
typedef struct bw_roster_entry {
    bw_entity *entity;
    uint64_t serial;
} bw_roster_entry;

typedef struct bw_setup {
    double size[2]; /* 0 on an axis that fits the content */
    bw_rect camera;
    bool has_camera;
    boxwood_color background;
} bw_setup;

/* The events whose handlers are counted, so that a frame can skip them without asking Lua. The
 * world's come first, in the order of bw_event_kind. */
typedef enum bw_heard {
    BW_HEARD_HIT,
    BW_HEARD_ENTER,
    BW_HEARD_EXIT,
    BW_HEARD_CRUSH,
    BW_HEARD_POINTER,
    BW_HEARD_DRAG,
    BW_HEARD_UPDATE,
    BW_HEARD_LATE_UPDATE,
    BW_HEARD_COUNT
} bw_heard;

typedef struct bw_scene {
    bw_setup setup;
    bw_roster_entry *roster;
    size_t roster_count, roster_capacity, removed_count;
    uint64_t last_serial;
    int64_t handler_counts[BW_HEARD_COUNT];
    bw_world *world;
    const bw_entity *leaving; /* while the scene itself takes it out of the world */
    bw_entity_index bounded;
    bw_entity_index unbounded; /* lines, rays and what is fixed to the screen: always looked at */
    /* The farthest that any outline or label has reached beyond its indexed bounds. */
    double reach, pixel_reach;
    bw_id_list ids;
} bw_scene;

void bw_open_scene(lua_State *L);
void bw_release_scene(const bw_context *context, bw_scene *scene);

/* These take the entity's absolute stack index and fire no event. */
void bw_insert_entity(lua_State *L, int self);
void bw_extract_entity(lua_State *L, int self);

/* Pushes an entity that is in the scene and returns its stack index. */
int bw_push_entity(lua_State *L, const bw_entity *entity);

/* The first entity added after the one with this serial, or NULL. */
bw_entity *bw_entity_after(const bw_scene *scene, uint64_t serial);

#endif
