/* Turns entities' names into XML ids that are valid and unique, in linear time. */
#ifndef BW_RENDER_SVG_IDS_H
#define BW_RENDER_SVG_IDS_H

#include "boxwood.h"

typedef struct bw_ids bw_ids;

/* The stem alone when the number is 0; otherwise the stem, a hyphen and the number. */
typedef struct bw_id {
    const char *stem;
    size_t number;
} bw_id;

/* Reserves the drawing's names, so that no numbered id takes one. NULL when out of memory. */
bw_ids *bw_ids_create(const boxwood_drawing *drawing);
void bw_ids_destroy(bw_ids *ids);

/* A new id for the name of one of the drawing's marks. */
bw_id bw_ids_for_name(bw_ids *ids, const char *name);

/* A new id for what marks refer to. `word` is one of a few short ones, such as "clip". */
bw_id bw_ids_for_definition(bw_ids *ids, const char *word);

#endif
