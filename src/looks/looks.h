/* Color, Stroke, Text, Image and Sound as Lua values. Each is a struct for the picture, with a
 * private table of the fields that it was made from. That table serves for reading, `with`, `==`,
 * `tostring` and saving, so a type need only say how it is made. All indices are absolute. */
#ifndef BW_LOOKS_LOOKS_H
#define BW_LOOKS_LOOKS_H

#include "bindings/arguments.h"
#include "scene/looks.h"

typedef struct bw_look_type {
    const char *name, *mark; /* such as "Color", and "$color" in JSON */
    /* The first `positional` are arguments of the constructor, and the rest are its options. */
    const char *const *keys;
    int positional;
    /* Checks the fields, may put them in their usual form, and leaves a userdata on top. */
    void (*make)(lua_State *L, int fields);
    const luaL_Reg *methods;
    /* Each may be NULL. The first takes the constructor's arguments when they have a form of their
     * own, and the second pushes a member that is no field. */
    bool (*read_arguments)(lua_State *L, int fields);
    bool (*push_member)(lua_State *L, const void *self, const char *name);
} bw_look_type;

extern const bw_look_type bw_color_type, bw_stroke_type, bw_text_type, bw_image_type, bw_sound_type;
extern const bw_look_type *const bw_look_types[]; /* ended by NULL */

typedef struct bw_sound {
    const boxwood_file *file;
} bw_sound;

/* Gives sound:play its work. */
void bw_set_sound_player(lua_State *L, lua_CFunction play);

/* Sets fresh constructors in that table. */
void bw_add_look_constructors(lua_State *L, int globals);

/* Pushes a value, which takes over the table of fields. */
void *bw_make_look(lua_State *L, const bw_look_type *type, int fields);

/* NULL for any other value. Neither raises. */
const bw_look_type *bw_type_of_look(lua_State *L, int index);
const void *bw_to_look(lua_State *L, int index, const bw_look_type *type);

const void *bw_check_look(lua_State *L, int arg, const bw_look_type *type);

/* Pushes the value's own table, which must not be changed, and returns its index. */
int bw_push_look_fields(lua_State *L, int index);

/* Takes a string, a Color or a list of parts. A list is replaced by its Color. */
boxwood_color bw_check_color(lua_State *L, int value, const char *name);

enum {
    BW_COLOR_PARTS = 4
};

/* The same, giving red, green, blue and alpha from 0 to 1. */
void bw_check_color_parts(lua_State *L, int value, const char *name, double parts[]);
void bw_push_color(lua_State *L, const double parts[]);
boxwood_color bw_pack_color(const double parts[]);
void bw_unpack_color(boxwood_color packed, double parts[]);

/* A number from `least` to `most`. One a little outside, as a tween's end may be, is clamped. */
double bw_check_eased(lua_State *L, int value, const char *name, double least, double most);

/* These are for `make`. The first pushes its userdata. */
static inline void *bw_push_look_block(lua_State *L, size_t size) {
    return memset(lua_newuserdatauv(L, size, 2), 0, size);
}

/* A field that is false counts as not given, and is dropped. */
bool bw_push_look_field(lua_State *L, int fields, const char *key);
bool bw_take_switch(lua_State *L, int fields, const char *key);
double bw_take_angle(lua_State *L, int fields);
int bw_take_choice(lua_State *L, int fields, const char *key, const char *const names[],
                   int fallback);
bool bw_take_color(lua_State *L, int fields, const char *key, boxwood_color *color);

#endif
