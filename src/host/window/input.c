/* Sorts SDL's events into those for the scene and those for the window. */
#include "host/window/viewer.h"

#include <math.h>

static const double ZOOM_STEP = 1.25, MOST_ZOOM = 10000;

static void set_button(bw_viewer *viewer, int button, bool down) {
    if (viewer->pointer.held[button] == down || (down && !bw_viewer_activity(viewer)))
        return;
    bw_send_pointer_move(viewer);
    viewer->pointer.held[button] = down;
    bw_send_pointer(viewer, down ? BOXWOOD_POINTER_DOWN : BOXWOOD_POINTER_UP, button);
}

static void move_pointer(bw_viewer *viewer, int window_x, int window_y) {
    bw_pointer *pointer = &viewer->pointer;
    double x = window_x * viewer->screen.density, y = window_y * viewer->screen.density;
    if (pointer->panning) {
        viewer->viewport.pan_x += x - pointer->x;
        viewer->viewport.pan_y += y - pointer->y;
    }
    pointer->moved |= x != pointer->x || y != pointer->y;
    pointer->x = x;
    pointer->y = y;
    pointer->inside = x >= 0 && y >= 0 && x < viewer->screen.width && y < viewer->screen.height;
    if (viewer->timeline.is_dragged)
        bw_go_to_frame(viewer, bw_frame_at_pointer(viewer));
    viewer->must_present = true;
}

static void handle_button(bw_viewer *viewer, const SDL_MouseButtonEvent *event) {
    bool down = event->state == SDL_PRESSED;
    move_pointer(viewer, event->x, event->y);
    if (event->button == SDL_BUTTON_LEFT)
        viewer->timeline.is_dragged = down && bw_points_at_timeline(viewer);
    if (viewer->timeline.is_dragged)
        bw_go_to_frame(viewer, bw_frame_at_pointer(viewer));
    else if (event->button == SDL_BUTTON_MIDDLE && viewer->options->is_for_players)
        set_button(viewer, BW_BUTTON_MIDDLE, down);
    else if (event->button == SDL_BUTTON_MIDDLE)
        viewer->pointer.panning = down;
    else if (event->button == SDL_BUTTON_LEFT)
        set_button(viewer, BW_BUTTON_LEFT, down);
    else if (event->button == SDL_BUTTON_RIGHT)
        set_button(viewer, BW_BUTTON_RIGHT, down);
}

/* What is under the pointer stays there. */
static void zoom(bw_viewer *viewer, int notches) {
    boxwood_viewport *view = &viewer->viewport;
    double level = fmin(fmax(view->zoom * pow(ZOOM_STEP, notches), 1 / MOST_ZOOM), MOST_ZOOM);
    double x = viewer->pointer.x - viewer->screen.width / 2;
    double y = viewer->pointer.y - viewer->screen.height / 2;
    view->pan_x = x - (x - view->pan_x) * level / view->zoom;
    view->pan_y = y - (y - view->pan_y) * level / view->zoom;
    view->zoom = level;
    viewer->must_present = true;
}

static void handle_wheel(bw_viewer *viewer, const SDL_MouseWheelEvent *event) {
    const boxwood_activity *activity = bw_viewer_activity(viewer);
    bool is_wanted = activity && activity->wants_wheel && !viewer->paused;
    if (!viewer->options->is_for_players && (!is_wanted || SDL_GetModState() & KMOD_CTRL)) {
        zoom(viewer, event->y);
        return;
    }
    if (!is_wanted)
        return;
    bw_send_pointer_move(viewer);
    bw_session_input(
        viewer->session,
        &(bw_input_event){BW_INPUT_WHEEL, .amount = {event->preciseX, 0.0 - event->preciseY}});
}

static void handle_text(bw_viewer *viewer, const SDL_TextInputEvent *text) {
    bw_input_event event = {BW_INPUT_TEXT, .text = ""};
    const boxwood_activity *activity = bw_viewer_activity(viewer);
    if (SDL_utf8strlcpy(event.text, text->text, sizeof event.text) > 0 && activity &&
        activity->wants_typing)
        bw_session_input(viewer->session, &event);
}

static void handle_players_key(bw_viewer *viewer, SDL_Keysym key) {
    if (key.sym == SDLK_F11 || (key.sym == SDLK_RETURN && key.mod & KMOD_ALT))
        bw_screen_toggle_full(&viewer->screen);
    else
        bw_keyboard_press(&viewer->keyboard, viewer->session, key);
}

static void handle_key_down(bw_viewer *viewer, const SDL_KeyboardEvent *event) {
    if (event->keysym.sym == SDLK_ESCAPE && bw_viewer_is_replaying(viewer)) {
        bw_cancel_replay(viewer);
        return;
    }
    for (const bw_tool *tool = bw_tools; tool->label; tool++) {
        if (!tool->use || tool->key != event->keysym.sym)
            continue;
        viewer->is_shifted = event->keysym.mod & KMOD_SHIFT;
        if (!event->repeat || tool->repeats)
            tool->use(viewer);
        viewer->must_present = true;
        return;
    }
    if (!event->repeat)
        bw_keyboard_press(&viewer->keyboard, viewer->session, event->keysym);
}

static void handle_window_event(bw_viewer *viewer, const SDL_WindowEvent *event) {
    if (event->event == SDL_WINDOWEVENT_LEAVE) {
        viewer->pointer.inside = false;
    } else if (event->event == SDL_WINDOWEVENT_FOCUS_LOST) {
        bw_keyboard_release_all(&viewer->keyboard, viewer->session);
        for (int button = BW_BUTTON_LEFT; button <= BW_BUTTON_MIDDLE; button++)
            set_button(viewer, button, false);
        viewer->pointer.panning = viewer->timeline.is_dragged = false;
    }
    viewer->must_present = true;
}

void bw_handle_event(bw_viewer *viewer, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        viewer->closed = true;
        break;
    case SDL_WINDOWEVENT:
        handle_window_event(viewer, &event->window);
        break;
    case SDL_KEYDOWN:
        if (!viewer->options->is_for_players)
            handle_key_down(viewer, &event->key);
        else if (!event->key.repeat)
            handle_players_key(viewer, event->key.keysym);
        break;
    case SDL_KEYUP:
        bw_keyboard_release(&viewer->keyboard, viewer->session, event->key.keysym.scancode);
        break;
    case SDL_MOUSEMOTION:
        move_pointer(viewer, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        handle_button(viewer, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        handle_wheel(viewer, &event->wheel);
        break;
    case SDL_TEXTINPUT:
        handle_text(viewer, &event->text);
        break;
    case SDL_RENDER_DEVICE_RESET:
        bw_screen_renew_textures(&viewer->screen);
        viewer->must_present = true;
        break;
    default:
        bw_gamepads_handle(&viewer->gamepads, viewer->session, event);
        break;
    }
}
