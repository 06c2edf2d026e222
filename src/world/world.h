/* A 2D set of bodies. */
#ifndef BW_WORLD_WORLD_H
#define BW_WORLD_WORLD_H

#include "world/index.h"

typedef struct bw_world bw_world;

/* Its ids are the bodies' ids. Search it freely, but change it through the world alone. */
bw_index *bw_world_index(bw_world *world);

#endif
