/* Where the entities without a body are, so that drawing and picking can find them by place. */
#ifndef BW_RUNTIME_SCENE_SPATIAL_INDEX_H
#define BW_RUNTIME_SCENE_SPATIAL_INDEX_H

#include "runtime/scene/scene.h"

void bw_open_entity_indexes(lua_State *L);
void bw_release_entity_indexes(const bw_context *context, bw_scene *scene);

/* Indexes the entity as it will be once it has this shape and style. */
void bw_index_entity(lua_State *L, bw_entity *entity, const bw_shape *shape, const bw_style *style);
void bw_unindex_entity(bw_entity *entity);

/* Widens later searches by as far as this outline or label reaches beyond its shape. */
void bw_note_reach(bw_scene *scene, const bw_shape *shape, const bw_style *style);

#endif
