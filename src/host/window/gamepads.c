/* SDL2 maps every pad that it knows to the layout of an Xbox controller. */
#include "host/window/gamepads.h"

#include <math.h>

/* As shares of the whole way. */
static const double STICK_DEAD_ZONE = 0.2, TRIGGER_DEAD_ZONE = 0.05, TRIGGER_PRESSED = 0.5;
static const double STEPS = 1000; /* finer ones are noise, which would fill recordings */

/* In SDL2's order, and then the triggers. */
static const char *const BUTTONS[] = {"a",
                                      "b",
                                      "x",
                                      "y",
                                      "back",
                                      "guide",
                                      "start",
                                      "left_stick",
                                      "right_stick",
                                      "left_shoulder",
                                      "right_shoulder",
                                      "up",
                                      "down",
                                      "left",
                                      "right",
                                      "left_trigger",
                                      "right_trigger"};

enum {
    FIRST_TRIGGER_BUTTON = SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1
};

typedef struct sender {
    bw_session *session;
    bw_gamepad *pad;
    int number;
} sender;

static void set_button(const sender *to, unsigned button, bool down) {
    if ((to->pad->buttons >> button & 1) == down)
        return;
    to->pad->buttons ^= 1U << button;
    bw_input_event event = {BW_INPUT_KEY, .key.down = down};
    char number[] = {to->number > 1 ? (char)('0' + to->number) : '\0', '\0'};
    SDL_snprintf(event.key.name, sizeof event.key.name, "pad%s_%s", number, BUTTONS[button]);
    bw_session_input(to->session, &event);
}

static void set_axis(const sender *to, int axis, double value) {
    value = round(value * STEPS) / STEPS + 0.0;
    if (to->pad->axes[axis] != value)
        bw_session_input(to->session,
                         &(bw_input_event){BW_INPUT_AXIS, .axis = {to->number, axis, value}});
    to->pad->axes[axis] = value;
}

static double tilt_of(const bw_gamepad *pad, int axis) {
    return SDL_GameControllerGetAxis(pad->device, axis) / (double)SDL_JOYSTICK_AXIS_MAX;
}

static double past_dead_zone(double tilt, double zone) {
    return fmin(fmax((tilt - zone) / (1 - zone), 0), 1);
}

/* A stick's dead zone is round, so that a slight diagonal keeps its direction. */
static void read_axis(const sender *from, int axis) {
    if (axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        double pull = past_dead_zone(tilt_of(from->pad, axis), TRIGGER_DEAD_ZONE);
        set_axis(from, axis, pull);
        set_button(from, FIRST_TRIGGER_BUTTON + axis - SDL_CONTROLLER_AXIS_TRIGGERLEFT,
                   pull > TRIGGER_PRESSED);
        return;
    }
    int first = axis - axis % 2;
    double x = tilt_of(from->pad, first), y = tilt_of(from->pad, first + 1);
    double tilt = fmax(hypot(x, y), STICK_DEAD_ZONE);
    double gain = past_dead_zone(tilt, STICK_DEAD_ZONE) / tilt;
    set_axis(from, first, x * gain);
    set_axis(from, first + 1, y * gain);
}

static void unplug(const sender *from) {
    for (unsigned button = 0; button < SDL_arraysize(BUTTONS); button++)
        set_button(from, button, false);
    for (int axis = 0; axis < BW_AXIS_COUNT; axis++)
        set_axis(from, axis, 0);
    SDL_GameControllerClose(from->pad->device);
    from->pad->device = NULL;
}

/* With NULL, a free place. */
static bw_gamepad *find_pad(bw_gamepads *pads, const SDL_GameController *device) {
    for (int i = 0; i < BOXWOOD_MOST_PADS; i++)
        if (pads->at[i].device == device)
            return &pads->at[i];
    return NULL;
}

static void plug_in(bw_gamepads *pads, int index) {
    bw_gamepad *place = find_pad(pads, NULL);
    if (place && !SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(index)))
        place->device = SDL_GameControllerOpen(index);
}

void bw_gamepads_handle(bw_gamepads *pads, bw_session *session, const SDL_Event *event) {
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        plug_in(pads, event->cdevice.which);
        return;
    }
    if (event->type < SDL_CONTROLLERAXISMOTION || event->type > SDL_CONTROLLERDEVICEREMOVED)
        return;
    /* All of these events begin alike. */
    const SDL_GameController *device = SDL_GameControllerFromInstanceID(event->cdevice.which);
    bw_gamepad *pad = device ? find_pad(pads, device) : NULL;
    if (!pad)
        return;
    sender from = {session, pad, (int)(pad - pads->at) + 1};
    if (event->type == SDL_CONTROLLERDEVICEREMOVED)
        unplug(&from);
    else if (event->type == SDL_CONTROLLERAXISMOTION)
        read_axis(&from, event->caxis.axis);
    else if (event->cbutton.button < FIRST_TRIGGER_BUTTON)
        set_button(&from, event->cbutton.button, event->cbutton.state == SDL_PRESSED);
}
