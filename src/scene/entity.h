/* An entity: a shape, a style and perhaps a body. Whoever makes it owns its memory. */
#ifndef BW_SCENE_ENTITY_H
#define BW_SCENE_ENTITY_H

#include "scene/art.h"
#include "world/world.h"

/* Where scene/places.c has put it. */
typedef struct bw_place {
    struct bw_shelf *shelf; /* NULL outside the scene */
    union {
        struct {
            bw_id id;
            int outline_class; /* of a body */
        };
        struct bw_entity *neighbours[2]; /* on the loose shelf: the one before and the one after */
    };
} bw_place;

typedef struct bw_entity {
    bw_shape shape; /* a body may have moved on from here; see bw_entity_shape */
    bw_style style;
    uint64_t serial; /* from 1, rising in the order added; it outlasts removal */
    bw_id body;      /* in the scene's world, or BW_NO_ID */
    bool in_scene;
    bw_art_share art;
    bw_place place;
} bw_entity;

static inline bw_entity bw_new_entity(const bw_shape *shape) {
    return (bw_entity){.shape = *shape, .style = bw_plain_style, .body = BW_NO_ID};
}

/* Its shape, brought up to date. An outline stays the entity's own, which has the same points as
 * the body's and outlasts it. */
static inline const bw_shape *bw_entity_shape(bw_entity *entity, bw_world *world) {
    if (entity->body == BW_NO_ID)
        return &entity->shape;
    if (bw_as_box(&entity->shape)) {
        entity->shape.box = bw_box_of_rect(bw_index_rect(bw_world_index(world), entity->body));
        return &entity->shape;
    }
    bw_shape now = bw_world_shape(world, entity->body);
    if (bw_has_outline(&now))
        now.outline = entity->shape.outline;
    entity->shape = now;
    return &entity->shape;
}

/* Nothing of an entity is painted farther than `pixels` from `rect`. The rest of its reach, which
 * is in scene units, is in `rect`. */
typedef struct bw_painted_bounds {
    bw_rect rect;
    double pixels;
    double units; /* how far `rect` reaches past the shape's bounds */
} bw_painted_bounds;

/* How far past its shape a turned image reaches. */
double bw_sprite_overhang(const bw_style *style, const bw_shape *shape);

/* False for an entity that may show anywhere. */
bool bw_find_painted_bounds(const bw_entity *entity, bw_painted_bounds *bounds);

/* Whether a body can have this shape. */
bool bw_suits_body(const bw_shape *shape);

#endif
