/* One field on its way from a value to a goal. All indices are absolute. */
#ifndef BW_RUNTIME_FRAMES_TRACKS_H
#define BW_RUNTIME_FRAMES_TRACKS_H

#include "runtime/scene/entity.h"

typedef enum bw_track_kind {
    BW_TRACK_NUMBER,
    BW_TRACK_COLOR,
    BW_TRACK_POINT,
    BW_TRACK_BOX,    /* its least corner, then its size */
    BW_TRACK_CIRCLE, /* its centre, then its radius */
    BW_TRACK_OUTLINE /* how far a polygon or path is from the goal */
} bw_track_kind;

typedef struct bw_track {
    bw_track_kind kind;
    bw_field field; /* BW_FIELD_OWN unless it is an entity's built-in one */
    int part_count;
    bool is_running;
    double least, most; /* of a number, or of a size, where an ease overshoots */
    struct {
        double from, by;
    } parts[2 * BW_MAX_DIMS];
} bw_track;

/* Raises unless the field of the entity, table or scene can go from its present value to the goal.
 * A goal that is a table is replaced by the value that it stands for. */
bw_track bw_plan_track(lua_State *L, int target, int key, int goal);

/* Puts an entity's built-in field that share of the way, if that needs no Lua value. */
bool bw_move_in_place(lua_State *L, const bw_track *track, bw_lua_entity *entity, double share);

/* The same for a box that is driven and keeps its size. That may run any code. */
bool bw_drive_in_place(lua_State *L, const bw_track *track, bw_lua_entity *entity, double share);

/* Pushes the value at that share of the way. For an outline, it first pops the goal. */
void bw_push_between(lua_State *L, const bw_track *track, double share);

/* Pops a key and a value, which lie just above the entity, and assigns the field. Driving a body
 * may run any code. */
void bw_assign_to_entity(lua_State *L, const bw_track *track, int entity);

#endif
