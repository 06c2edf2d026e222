/* The files of a game, gathered for its page. */
#ifndef BW_HOST_COMMANDS_PACKING_H
#define BW_HOST_COMMANDS_PACKING_H

#include "host/bytes.h"

#include <jansson.h>

/* Every exported page holds this near its start, as host/web/page.html does. */
#define BW_EXPORT_MARK "<meta name=\"generator\" content=\"boxwood export\">"

/* Start it zeroed, but for the first two. */
typedef struct bw_pack {
    const char *output; /* the page that is being written, which is never packed */
    /* Each has a `path`. A file also has a `size`, and a link the path that it leads to as `link`.
     * A folder comes before what is in it. */
    json_t *files;
    bw_bytes contents; /* of the files, in that order */
    bw_bytes listing;  /* for the user: a line for each file, and for each that is left out */
    size_t file_count;
} bw_pack;

/* Adds what is in a folder, under the whole path `place`. `real` is the folder's path without
 * links, and `shown` goes before the names in the listing. Reports any failure. */
boxwood_status bw_pack_folder(bw_pack *pack, const char *real, const char *place,
                              const char *shown);

bool bw_pack_has(const bw_pack *pack, const char *path);

void bw_pack_release(bw_pack *pack);

#endif
