/* Recordings of input, as docs/reference/input.md describes them. Nothing here touches a file or
 * prints. */
#ifndef BW_HOST_SESSION_REPLAY_H
#define BW_HOST_SESSION_REPLAY_H

#include "base/input.h"
#include "host/bytes.h"

enum {
    BW_REPLAY_FORMAT = 2 /* the newest; a recording of keys and the pointer alone is written as 1 */
};

typedef struct bw_replay_event {
    int64_t frame; /* 0 for a key or an axis that is held from the start */
    bw_input_event input;
} bw_replay_event;

typedef struct bw_event_list {
    bw_replay_event *at;
    size_t count, capacity;
} bw_event_list;

/* Start it zeroed. */
typedef struct bw_replay {
    int64_t seed, end;
    bw_bytes storage;     /* the text of a state file, or empty */
    bw_event_list events; /* by rising frame */
} bw_replay;

typedef struct bw_replay_error {
    size_t line;
    char cause[200];
} bw_replay_error;

/* False when out of memory. */
bool bw_event_list_add(bw_event_list *list, const bw_replay_event *event);

/* How many of the events, which are by rising frame, come in that frame or before it. */
size_t bw_count_events_to(const bw_event_list *list, int64_t frame);

/* The entry of the list for the same key or axis, or NULL. */
bw_replay_event *bw_find_held(const bw_event_list *held, const bw_input_event *event);

/* Keeps a list of the keys that are down and the axes that are tilted. False when out of memory. */
bool bw_note_held(bw_event_list *held, const bw_input_event *event);

/* Release the replay whether or not this succeeds. */
bool bw_replay_parse(bw_replay *replay, const char *bytes, size_t length, bw_replay_error *error);

/* Leaves out events after the end. False when out of memory. */
bool bw_replay_format(const bw_replay *replay, bw_bytes *text);

void bw_replay_release(bw_replay *replay);

#endif
