/* Queues input as it is sent, and turns it into events when a frame runs. */
#include "runtime/frames/frames.h"
#include "runtime/scene/events.h"
#include "runtime/scene/hints.h"

enum {
    LEFT_BUTTON = 1
};

static const bw_kept held = {"a key's name to whether it is down"};

/* Returns whether that changed anything, which a repeated press does not. */
static bool note_key(lua_State *L, const bw_input_event *event) {
    int keys = bw_push_kept_table(L, &held);
    if (lua_getfield(L, keys, event->key.name) == LUA_TNIL)
        bw_hint_key(L, event->key.name);
    bool changed = (bool)lua_toboolean(L, -1) != event->key.down;
    lua_pushboolean(L, event->key.down);
    lua_setfield(L, keys, event->key.name);
    lua_settop(L, keys - 1);
    return changed;
}

static void note_axis(bw_input *input, const bw_input_event *event) {
    input->axes[event->axis.pad - 1][event->axis.index] = event->axis.value;
}

void bw_queue_input(lua_State *L, const bw_input_event *event, bool started) {
    bw_input *input = &bw_frames_of(L)->input;
    bw_queued_input queued = {.event = *event};
    if (!started && event->kind == BW_INPUT_KEY) {
        note_key(L, event);
    } else if (!started && event->kind == BW_INPUT_AXIS) {
        note_axis(input, event);
    } else {
        if (event->kind == BW_INPUT_POINTER)
            queued.spot = bw_spot_at(L, event->pointer.x, event->pointer.y);
        BW_MUST_RESERVE(L, &bw_runtime(L)->context, input->queue, input->capacity,
                        input->count + 1);
        input->queue[input->count++] = queued;
    }
}

static void deliver_key(lua_State *L, const bw_input_event *event) {
    if (!note_key(L, event))
        return;
    lua_pushstring(L, event->key.name);
    lua_pushboolean(L, event->key.down);
    bw_emit(L, "key", 2);
}

static void deliver_pointer(lua_State *L, bw_input *input, const bw_queued_input *queued) {
    const bw_input_event *event = &queued->event;
    bool is_left = event->pointer.button == LEFT_BUTTON, completed = true;
    input->pointer = queued->spot;
    if (is_left)
        input->pointer_down = event->pointer.action == BOXWOOD_POINTER_DOWN;
    if (bw_is_heard(L, BW_HEARD_POINTER)) {
        bw_point point = {.dims = 2};
        bw_spot_in_scene(L, &queued->spot, point.at);
        lua_pushstring(L, bw_pointer_action_name(event->pointer.action));
        bw_push_point(L, &point);
        lua_pushinteger(L, event->pointer.button);
        completed = bw_emit(L, "pointer", 3);
    }
    if (!is_left) {
        bw_continue_drag(L);
        return;
    }
    bw_end_drag(L); /* also on a press, whose release may have been lost */
    if (completed && input->pointer_down)
        bw_start_drag(L);
}

static void emit_amount(lua_State *L, const char *name, const bw_input_event *event) {
    lua_pushnumber(L, event->amount.x);
    lua_pushnumber(L, event->amount.y);
    bw_emit(L, name, 2);
}

/* A size that was sent before does not undo the one that a handler has chosen for it. */
static void deliver_size(lua_State *L, bw_input *input, const bw_input_event *event) {
    bw_setup *setup = &bw_scene_of(L)->setup;
    const double *known = input->surface[BW_X] > 0 ? input->surface : setup->size;
    if (known[BW_X] == event->amount.x && known[BW_Y] == event->amount.y)
        return;
    setup->size[BW_X] = input->surface[BW_X] = event->amount.x;
    setup->size[BW_Y] = input->surface[BW_Y] = event->amount.y;
    setup->paper = NULL;
    emit_amount(L, "resize", event);
}

static void deliver(lua_State *L, bw_input *input, const bw_queued_input *queued) {
    const bw_input_event *event = &queued->event;
    const bw_setup *setup = &bw_scene_of(L)->setup;
    switch (event->kind) {
    case BW_INPUT_KEY:
        deliver_key(L, event);
        break;
    case BW_INPUT_POINTER:
        deliver_pointer(L, input, queued);
        break;
    case BW_INPUT_AXIS:
        note_axis(input, event);
        break;
    case BW_INPUT_WHEEL:
        if (setup->wheel)
            emit_amount(L, "wheel", event);
        break;
    case BW_INPUT_TEXT:
        if (!setup->typing)
            break;
        lua_pushstring(L, event->text);
        bw_emit(L, "typed", 1);
        break;
    case BW_INPUT_RESIZE:
        if (setup->resizable)
            deliver_size(L, input, event);
        break;
    }
}

void bw_deliver_input(lua_State *L) {
    /* Typing keeps its order among the keys, so that a backspace takes the right letter. */
    static const int turns[] = {[BW_INPUT_AXIS] = 0, [BW_INPUT_RESIZE] = 0,  [BW_INPUT_KEY] = 1,
                                [BW_INPUT_TEXT] = 1, [BW_INPUT_POINTER] = 2, [BW_INPUT_WHEEL] = 2};
    bw_input *input = &bw_frames_of(L)->input;
    /* Emptied first, so that nothing comes twice if a handler fails. None can send more. */
    size_t count = input->count;
    input->count = 0;
    for (int turn = 0; turn <= turns[BW_INPUT_POINTER]; turn++)
        for (size_t i = 0; i < count; i++)
            if (turns[input->queue[i].event.kind] == turn)
                deliver(L, input, &input->queue[i]);
    bw_continue_drag(L); /* the camera may have moved under a still pointer */
}

int bw_scene_axis(lua_State *L) {
    int index = bw_find_name(L, 2, BW_AXIS_NAMES);
    lua_Integer pad = luaL_optinteger(L, 3, 1);
    if (index < 0)
        bw_raise_argument(
            L, 2,
            "unknown axis %s; known: left_x, left_y, right_x, right_y, left_trigger, right_trigger",
            luaL_tolstring(L, 2, NULL));
    if (pad < 1 || pad > BOXWOOD_MOST_PADS)
        bw_raise_argument(L, 3, "pads are counted from 1 to %d, got %I", BOXWOOD_MOST_PADS, pad);
    lua_pushnumber(L, bw_frames_of(L)->input.axes[pad - 1][index]);
    return 1;
}

int bw_scene_key_down(lua_State *L) {
    luaL_checktype(L, 2, LUA_TSTRING);
    int keys = bw_push_kept_table(L, &held);
    lua_pushvalue(L, 2);
    if (lua_rawget(L, keys) == LUA_TNIL) { /* a new name */
        bw_hint_key(L, lua_tostring(L, 2));
        lua_pushvalue(L, 2);
        lua_pushboolean(L, false);
        lua_rawset(L, keys);
    }
    lua_pushboolean(L, lua_toboolean(L, -1));
    return 1;
}
