/* The order of a frame, and whether another would change anything. */
#include "runtime/frames/frames.h"

#include "bindings/world/world.h"
#include "looks/looks.h"
#include "runtime/limits/limits.h"
#include "runtime/scene/bodies.h"
#include "runtime/scene/costs.h"
#include "runtime/scene/events.h"
#include "runtime/scene/pen.h"
#include "world/movement.h"

#include <string.h>

enum {
    /* One is too few: a thrown body stands still for a step at the top of its flight. */
    QUIET_STEPS_TO_REST = 2
};

void bw_open_frames(lua_State *L) {
    bw_frames_of(L)->time_scale = 1;
    bw_open_tweens(L);
    bw_set_sound_player(L, bw_play_sound);
}

void bw_release_frames(const bw_context *context, bw_frames *frames) {
    BW_RELEASE(context, frames->input.queue, frames->input.capacity);
    bw_release_tweens(context, &frames->tweens);
    for (int time = 0; time < BW_TIME_KINDS; time++)
        BW_RELEASE(context, frames->timers[time].heap, frames->timers[time].capacity);
}

static bool is_removed_entity(lua_State *L, int index) {
    const bw_lua_entity *entity = bw_to_entity(L, index);
    return entity && !entity->core.in_scene;
}

static void emit_event(lua_State *L, int world, const bw_event *event) {
    bw_push_item(L, world, event->item);
    bw_push_item(L, world, event->contact.other);
    bool is_meeting = event->kind == BW_EVENT_HIT || event->kind == BW_EVENT_ENTER;
    if (is_meeting && (is_removed_entity(L, world + 1) || is_removed_entity(L, world + 2))) {
        lua_settop(L, world);
        return;
    }
    lua_pushnumber(L, event->contact.normal[BW_X]);
    lua_pushnumber(L, event->contact.normal[BW_Y]);
    bw_emit(L, bw_heard_names[event->kind], 4);
}

static int step_items(lua_State *L) {
    lua_settop(L, 0);
    bw_push_scene_world(L);
    bw_step_items(L, bw_frames_of(L)->seconds);
    return 0;
}

/* Events that nobody hears never reach Lua. */
static void step_world(lua_State *L) {
    const bw_scene *scene = bw_scene_of(L);
    int world = bw_push_scene_world(L);
    bw_hold_dragged_body(L);
    bw_work_for_all(L, step_items, NULL, "the step", bw_suspect_of_step);
    /* What handlers cause waits for the next frame, or one that moves a body might never end. */
    bw_event event;
    for (size_t left = bw_world_pending_events(scene->world);
         left > 0 && bw_world_next_event(scene->world, &event); left--)
        if (bw_is_heard(L, (bw_heard)event.kind))
            emit_event(L, world, &event);
    lua_pop(L, 1);
}

static void emit_update(lua_State *L, const char *event) {
    lua_pushnumber(L, bw_frames_of(L)->seconds);
    bw_emit(L, event, 1);
}

/* Returns whether the scene is paused. What changes that or its speed later takes effect in the
 * next frame. */
static bool advance_time(lua_State *L) {
    bw_frames *frames = bw_frames_of(L);
    bool is_paused = frames->activity.paused;
    double scale = is_paused ? 0 : frames->time_scale;
    frames->seconds = scale * BW_FRAME_SECONDS;
    frames->ticks[BW_SCENE_TIME] += scale;
    frames->ticks[BW_REAL_TIME]++;
    bw_fire_timers(L);
    bw_advance_tweens(L);
    return is_paused;
}

int bw_run_frame(lua_State *L) {
    bw_frames *frames = bw_frames_of(L);
    const bw_world *world = bw_scene_of(L)->world;
    int quiet_steps = frames->quiet_steps;
    uint64_t changes = bw_world_changes(world);
    frames->quiet_steps = 0;
    bw_runtime(L)->events->stirred = false;
    bw_begin_round(L, BW_FRAME_ROUND);
    frames->activity.frame++;
    frames->activity.wants_saving = false;
    bw_drop_spent_voices(L);
    bw_deliver_input(L);
    bw_emit_queued(L);
    if (advance_time(L))
        return 0;
    emit_update(L, "update");
    step_world(L);
    emit_update(L, "late_update");
    if (!bw_runtime(L)->events->stirred && bw_world_changes(world) == changes)
        frames->quiet_steps = quiet_steps + (quiet_steps < QUIET_STEPS_TO_REST);
    return 0;
}

static bool world_is_at_rest(const bw_world *world, int quiet_steps) {
    return !bw_world_has_movers(world) ||
           (quiet_steps == QUIET_STEPS_TO_REST && bw_world_is_still(world));
}

static bool waits_on(const bw_frames *frames, bw_time_kind time) {
    return frames->timers[time].count > 0 || frames->tweens.running[time] > 0;
}

bool bw_is_at_rest(lua_State *L) {
    const bw_frames *frames = bw_frames_of(L);
    if (frames->input.count > 0 || frames->activity.wish != BOXWOOD_WISH_NOTHING ||
        bw_runtime(L)->events->queued > 0 || frames->draws_frame || bw_drag_lags(L) ||
        waits_on(frames, BW_REAL_TIME))
        return false;
    if (frames->activity.paused)
        return true;
    const bw_world *world = bw_scene_of(L)->world;
    if (bw_is_heard(L, BW_HEARD_UPDATE) || bw_is_heard(L, BW_HEARD_LATE_UPDATE) ||
        bw_world_pending_events(world) > 0)
        return false;
    if (frames->time_scale == 0)
        return frames->seconds == 0;
    return !frames->draws_time && !waits_on(frames, BW_SCENE_TIME) &&
           world_is_at_rest(world, frames->quiet_steps);
}

double bw_check_time_scale(lua_State *L, int value) {
    double scale;
    if (!bw_to_finite(L, value, &scale) || scale < 0 || scale > BW_LARGEST_TIME_SCALE)
        bw_raise_field(L, "time_scale",
                       lua_pushfstring(L, "a number from 0 to %d", BW_LARGEST_TIME_SCALE), value);
    return scale + 0.0;
}

void bw_set_time_scale(lua_State *L, int value) {
    bw_frames_of(L)->time_scale = bw_check_time_scale(L, value);
    bw_frames_of(L)->quiet_steps = 0;
}

bool bw_push_clock_field(lua_State *L, const char *name) {
    bw_frames *frames = bw_frames_of(L);
    if (strcmp(name, "time") == 0) {
        frames->draws_time |= frames->random.drawing;
        lua_pushnumber(L, bw_scene_time(frames));
    } else if (strcmp(name, "frame") == 0) {
        frames->draws_frame |= frames->random.drawing;
        lua_pushinteger(L, frames->activity.frame);
    } else if (strcmp(name, "paused") == 0) {
        lua_pushboolean(L, frames->activity.paused);
    } else if (strcmp(name, "time_scale") == 0) {
        lua_pushnumber(L, frames->time_scale);
    } else {
        return false;
    }
    return true;
}

void bw_emit_draw(lua_State *L, size_t page) {
    bw_frames *frames = bw_frames_of(L);
    frames->draws_time = frames->draws_frame = false;
    bw_begin_round(L, BW_DRAWING_ROUND);
    bw_lower_pen(L);
    bw_enter_draw_stream(L, (int64_t)frames->ticks[BW_SCENE_TIME]);
    if (page > 0)
        lua_pushinteger(L, (lua_Integer)page);
    bw_emit(L, "draw", page > 0 ? 2 : 1);
    bw_end_draw(L);
}

void bw_end_draw(lua_State *L) {
    bw_frames *frames = bw_frames_of(L);
    frames->draws_time |= bw_leave_draw_stream(&frames->random);
    bw_lift_pen(L);
}

int bw_scene_save(lua_State *L) {
    bw_frames_of(L)->activity.wants_saving = true;
    return 0;
}

int bw_scene_quit(lua_State *L) {
    bw_frames_of(L)->activity.wish = BOXWOOD_WISH_QUIT;
    bw_frames_of(L)->activity.wishing_mod = NULL;
    return 0;
}

int bw_scene_restart(lua_State *L) {
    boxwood_activity *activity = &bw_frames_of(L)->activity;
    const char *mod = bw_limits_of(L)->owners[bw_find_mod_from(L, 0)].name;
    if (activity->wish == BOXWOOD_WISH_NOTHING || !mod)
        activity->wishing_mod = mod;
    if (activity->wish != BOXWOOD_WISH_QUIT)
        activity->wish = BOXWOOD_WISH_RESTART;
    return 0;
}
