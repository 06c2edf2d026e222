/* Notices when files are saved, by polling. Paths are looked up afresh each time, so saving by
 * rename, a link that is pointed elsewhere and a file that appears all count. A folder changes
 * when a subfolder comes or goes. */
#ifndef BW_HOST_WINDOW_WATCH_H
#define BW_HOST_WINDOW_WATCH_H

#include <stdbool.h>
#include <stddef.h>

/* Start it zeroed. */
typedef struct bw_watch {
    struct bw_watched_file *files;
    size_t count, capacity;
    bool changed;
    double next_poll, settled_at;
} bw_watch;

/* Call it before the file is read. The file need not exist. False when out of memory. */
bool bw_watch_add(bw_watch *watch, const char *path);

/* Whether a file has changed and the saving looks finished. `now` is in seconds; call it again by
 * `next_poll`. */
bool bw_watch_poll(bw_watch *watch, double now);

/* Forgets every file, and frees everything. */
void bw_watch_clear(bw_watch *watch);

#endif
