/* The functions of boxwood.h that run frames, send input and list sounds. */
#include "runtime/api/entry.h"

#include <math.h>
#include <string.h>

boxwood_status boxwood_run_frame(boxwood_runtime *runtime) {
    if (runtime->stage != BW_STAGE_STARTED)
        return bw_misuse(runtime, "a frame needs a scene that has started");
    return bw_protect(runtime, bw_run_frame, NULL);
}

const boxwood_activity *boxwood_get_activity(boxwood_runtime *runtime) {
    runtime->frames.activity.at_rest =
        runtime->L && !runtime->limits.busy && bw_is_at_rest(runtime->L);
    runtime->frames.activity.wants_wheel = runtime->scene.setup.wheel;
    runtime->frames.activity.wants_typing = runtime->scene.setup.typing;
    runtime->frames.activity.is_resizable = runtime->scene.setup.resizable;
    return &runtime->frames.activity;
}

const boxwood_voice *boxwood_get_voice(const boxwood_runtime *runtime, size_t index) {
    const bw_voices *voices = &runtime->frames.voices;
    return runtime->L && index < voices->count ? &voices->at[index].shown : NULL;
}

static int send(lua_State *L) {
    const bw_deed *deed = lua_touserdata(L, 1);
    bw_queue_input(L, &deed->input, bw_whole_runtime(L)->stage == BW_STAGE_STARTED);
    return 0;
}

boxwood_status boxwood_send_key(boxwood_runtime *runtime, const char *key, bool down) {
    size_t length = key ? strlen(key) : 0;
    if (length == 0 || length > BOXWOOD_LONGEST_KEY)
        return bw_misuse(runtime, "the name of a key is empty, or over BOXWOOD_LONGEST_KEY bytes");
    bw_input_event event = {BW_INPUT_KEY, .key.down = down};
    memcpy(event.key.name, key, length + 1);
    return bw_perform(runtime, (bw_deed){send, .input = event});
}

boxwood_status boxwood_send_pointer(boxwood_runtime *runtime, boxwood_pointer_action action,
                                    double x, double y, int button) {
    if ((unsigned)action > BOXWOOD_POINTER_MOVE)
        return bw_misuse(runtime, "the pointer's action is unknown");
    if (!isfinite(x) || !isfinite(y))
        return bw_misuse(runtime, "the pointer's coordinates must be finite");
    if (action != BOXWOOD_POINTER_MOVE && button < 1)
        return bw_misuse(runtime, "buttons are counted from 1");
    bw_input_event event = {BW_INPUT_POINTER,
                            .pointer = {action, action == BOXWOOD_POINTER_MOVE ? 0 : button, x, y}};
    return bw_perform(runtime, (bw_deed){send, .input = event});
}

boxwood_status boxwood_send_axis(boxwood_runtime *runtime, int pad, const char *axis,
                                 double value) {
    int index = axis ? bw_axis_index(axis) : -1;
    if (index < 0)
        return bw_misuse(runtime, "the name of the axis is unknown");
    if (pad < 1 || pad > BOXWOOD_MOST_PADS)
        return bw_misuse(runtime, "pads are counted from 1 to BOXWOOD_MOST_PADS");
    if (!(fabs(value) <= 1))
        return bw_misuse(runtime, "an axis goes from -1 to 1");
    return bw_perform(runtime,
                      (bw_deed){send, .input = {BW_INPUT_AXIS, .axis = {pad, index, value + 0.0}}});
}

boxwood_status boxwood_send_wheel(boxwood_runtime *runtime, double dx, double dy) {
    if (!isfinite(dx) || !isfinite(dy))
        return bw_misuse(runtime, "the wheel's turn must be finite");
    return bw_perform(runtime,
                      (bw_deed){send, .input = {BW_INPUT_WHEEL, .amount = {dx + 0.0, dy + 0.0}}});
}

/* A long text comes in several events, each of whole characters. */
boxwood_status boxwood_send_text(boxwood_runtime *runtime, const char *text) {
    if (!text || !bw_is_clean_text((bw_text){text, strlen(text)}))
        return bw_misuse(runtime, "typed text must be valid UTF-8, without control characters");
    boxwood_status status = BOXWOOD_OK;
    for (size_t left = strlen(text), length; left > 0 && status == BOXWOOD_OK;
         left -= length, text += length) {
        length = left < BW_TEXT_PIECE_SIZE ? left : BW_TEXT_PIECE_SIZE - 1;
        while (bw_continues_character(text[length]))
            length--;
        bw_input_event event = {BW_INPUT_TEXT, .text = ""};
        memcpy(event.text, text, length);
        status = bw_perform(runtime, (bw_deed){send, .input = event});
    }
    return status;
}

boxwood_status boxwood_send_size(boxwood_runtime *runtime, double width, double height) {
    if (!(width > 0 && height > 0 && isfinite(width + height)))
        return bw_misuse(runtime, "a size must be finite and above 0");
    return bw_perform(runtime, (bw_deed){send, .input = {BW_INPUT_RESIZE,
                                                         .amount = {ceil(width), ceil(height)}}});
}
