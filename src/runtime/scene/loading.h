/* The scene to and from JSON. A damaged file changes nothing. */
#ifndef BW_RUNTIME_SCENE_LOADING_H
#define BW_RUNTIME_SCENE_LOADING_H

#include "formats/json/writer.h"

void bw_save_scene(bw_json_writer *out);

/* Adds the file's entities and pushes the list of them. */
void bw_load_saved_scene(lua_State *L, const char *path, bw_text text);

#endif
