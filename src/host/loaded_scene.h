/* A runtime that is wired to the terminal and to real font metrics, with a scene started in it. */
#ifndef BW_HOST_LOADED_SCENE_H
#define BW_HOST_LOADED_SCENE_H

#include "host/options.h"
#include "render/font.h"

/* The runtime points back at it, so do not move it until it is closed. */
typedef struct bw_loaded_scene {
    boxwood_runtime *runtime;
    bw_font font;
    char host_error[128];
} bw_loaded_scene;

/* Loads the scene and fires its start event. Close it whether or not this succeeds. */
boxwood_status bw_loaded_scene_open(bw_loaded_scene *scene, const bw_options *options);

/* Why it failed. The caller decides where to show that. */
const char *bw_loaded_scene_error(const bw_loaded_scene *scene);

void bw_loaded_scene_close(bw_loaded_scene *scene);

#endif
