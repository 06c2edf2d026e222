/* Key names. Two keys may share one, such as "shift", which is then down while either is. */
#include "host/window/keyboard.h"

#include <string.h>

static const struct {
    SDL_Keycode code;
    const char *name;
} NAMES[] = {
    {SDLK_LEFT, "left"},     {SDLK_RIGHT, "right"},
    {SDLK_UP, "up"},         {SDLK_DOWN, "down"},
    {SDLK_SPACE, "space"},   {SDLK_ESCAPE, "escape"},
    {SDLK_RETURN, "return"}, {SDLK_KP_ENTER, "return"},
    {SDLK_TAB, "tab"},       {SDLK_BACKSPACE, "backspace"},
    {SDLK_INSERT, "insert"}, {SDLK_DELETE, "delete"},
    {SDLK_HOME, "home"},     {SDLK_END, "end"},
    {SDLK_PAGEUP, "pageup"}, {SDLK_PAGEDOWN, "pagedown"},
    {SDLK_LSHIFT, "shift"},  {SDLK_RSHIFT, "shift"},
    {SDLK_LCTRL, "ctrl"},    {SDLK_RCTRL, "ctrl"},
    {SDLK_LALT, "alt"},      {SDLK_RALT, "alt"},
    {SDLK_LGUI, "super"},    {SDLK_RGUI, "super"},
};

static bool is_printable(SDL_Keycode code) {
    return code > ' ' && code <= '~';
}

/* The character that names a key, or 0. The digit row is digits on every layout, and a letter of
 * another alphabet goes by its place on a US keyboard, so that games stay playable. */
static int character_of(SDL_Keysym key) {
    static const char marks[] = "-=[]\\\\;'`,./", digits[] = "1234567890",
                      keypad[] = "/*-+\0001234567890.";
    SDL_Scancode place = key.scancode;
    if (place >= SDL_SCANCODE_1 && place <= SDL_SCANCODE_0)
        return digits[place - SDL_SCANCODE_1];
    if (place >= SDL_SCANCODE_KP_DIVIDE && place <= SDL_SCANCODE_KP_PERIOD)
        return keypad[place - SDL_SCANCODE_KP_DIVIDE];
    if (is_printable(key.sym))
        return SDL_tolower(key.sym);
    if (place >= SDL_SCANCODE_A && place <= SDL_SCANCODE_Z)
        return 'a' + (int)(place - SDL_SCANCODE_A);
    if (place >= SDL_SCANCODE_MINUS && place <= SDL_SCANCODE_SLASH)
        return marks[place - SDL_SCANCODE_MINUS];
    return 0;
}

/* The name is empty for a key that scenes are not told of. */
static void name_key(SDL_Keysym key, char name[BW_KEY_NAME_SIZE]) {
    for (size_t i = 0; i < SDL_arraysize(NAMES); i++) {
        if (NAMES[i].code == key.sym) {
            SDL_strlcpy(name, NAMES[i].name, BW_KEY_NAME_SIZE);
            return;
        }
    }
    name[0] = (char)character_of(key);
    name[1] = '\0';
}

static bool has_held_twin(const bw_keyboard *keyboard, SDL_Scancode place) {
    for (size_t i = 0; i < SDL_NUM_SCANCODES; i++)
        if (i != place && strcmp(keyboard->held[i], keyboard->held[place]) == 0)
            return true;
    return false;
}

static void send_key(bw_session *session, const char *name, bool down) {
    bw_input_event event = {BW_INPUT_KEY, .key.down = down};
    SDL_strlcpy(event.key.name, name, sizeof event.key.name);
    bw_session_input(session, &event);
}

void bw_keyboard_press(bw_keyboard *keyboard, bw_session *session, SDL_Keysym key) {
    char *name = keyboard->held[key.scancode];
    if (name[0])
        return;
    name_key(key, name);
    if (name[0] && !has_held_twin(keyboard, key.scancode))
        send_key(session, name, true);
}

void bw_keyboard_release(bw_keyboard *keyboard, bw_session *session, SDL_Scancode place) {
    char *name = keyboard->held[place];
    if (name[0] && !has_held_twin(keyboard, place))
        send_key(session, name, false);
    name[0] = '\0';
}

void bw_keyboard_release_all(bw_keyboard *keyboard, bw_session *session) {
    for (int place = 0; place < SDL_NUM_SCANCODES; place++)
        bw_keyboard_release(keyboard, session, (SDL_Scancode)place);
}
