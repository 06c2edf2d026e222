/* The scene: its entities in the order added, their bodies, and the picture's set-up. */
#ifndef BW_SCENE_SCENE_H
#define BW_SCENE_SCENE_H

#include "scene/directory.h"
#include "scene/places.h"

typedef struct bw_paper {
    const char *name;
    double millimetres[2];
} bw_paper;

typedef struct bw_setup {
    double size[2]; /* 0 on an axis that fits the content */
    bw_rect camera;
    bool has_camera;
    const bw_paper *paper;         /* while the size is that of a named one; else NULL */
    bool wheel, typing, resizable; /* the input that the scene has asked for */
    enum {
        BW_OF_SCRIPT,
        BW_OF_LEVEL,
        BW_OF_CLEARED_LEVEL
    } background_source; /* the next level replaces only the last */
    boxwood_color background;
    bw_text background_name, title; /* without bytes until given; the scene's owner keeps them */
} bw_setup;

/* The options of scene:setup, ended by NULL. The sizes come first, in the order of the axes. */
extern const char *const bw_setup_keys[];

/* A removed entity leaves its serial behind until the roster is compacted. */
typedef struct bw_roster_entry {
    bw_entity *entity; /* or NULL */
    uint64_t serial;
} bw_roster_entry;

/* Art that belongs to a level and to none of its entities, such as an image layer. Its serial is
 * that of the entity that it is drawn after. */
typedef struct bw_backdrop {
    bw_entity entity;
    uint16_t author; /* for the scene's owner to use */
} bw_backdrop;

typedef struct bw_scene {
    const bw_context *context;
    bw_world *world; /* the owner's, who may put other bodies in it */
    bw_setup setup;
    BW_ARRAY(bw_rect) pages;
    BW_ARRAY(bw_roster_entry) roster;
    BW_ARRAY(bw_backdrop) backdrops;
    size_t removed_count;
    uint64_t last_serial;
    bw_places places;
    bw_directory names;
    bw_directory tags; /* kept up by the owner, who holds the entities' tags */
} bw_scene;

bw_scene bw_new_scene(const bw_context *context, bw_world *world);
void bw_scene_release(bw_scene *scene);

/* Adding needs its room made first, and then cannot fail. */
bool bw_scene_make_room(bw_scene *scene, const bw_entity *entity, size_t tag_count);
void bw_scene_add(bw_scene *scene, bw_entity *entity);

/* A body stays in the world until it is removed too. */
void bw_scene_remove(bw_scene *scene, bw_entity *entity);

/* The first entity added after the one with this serial, or NULL. */
bw_entity *bw_entity_after(const bw_scene *scene, uint64_t serial);

/* The first entity of that name, or NULL. */
bw_entity *bw_find_named(const bw_scene *scene, bw_text name);

/* The rest also take entities that are not in the scene. The first is for one without a body. */
void bw_scene_set_shape(bw_scene *scene, bw_entity *entity, const bw_shape *shape);
bw_status bw_scene_set_style(bw_scene *scene, bw_entity *entity, const bw_style *style);

/* A polygon or path must then be linked, to give the entity an outline of its own. */
bw_status bw_scene_add_body(bw_scene *scene, bw_entity *entity, const bw_placement *placement,
                            const bw_body_settings *settings);

/* The entity stays where its body was. */
bw_status bw_scene_remove_body(bw_scene *scene, bw_entity *entity);

/* Says which of the world's bodies is the entity's, or that its shape was set. `outline` has the
 * points of the body's and outlasts it, or is NULL if the body has none. */
void bw_scene_link_body(bw_scene *scene, bw_entity *entity, bw_id body, const bw_outline *outline);

#endif
