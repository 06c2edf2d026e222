/* Image: a part of a picture file, and how to paint it. */
#include "bindings/core_calls.h"
#include "bindings/tables.h"
#include "bindings/values.h"
#include "looks/files.h"
#include "looks/looks.h"

#include <math.h>

static const char *const keys[] = {"path", "part",   "flip_x", "flip_y", "angle",
                                   "tint", "smooth", "tile",   NULL};

static bw_rect check_part(lua_State *L, int value, const char *name, int width, int height) {
    bw_box box;
    const char *problem = bw_read_box(L, value, &box);
    if (problem)
        bw_raise(L, "%s: %s", name, problem);
    bw_rect part = bw_rect_of_box(&box);
    bool fits = box.dims == 2 && bw_rect_contains(&(bw_rect){{0, 0}, {width, height}}, &part);
    for (int axis = BW_X; axis <= BW_Y; axis++)
        fits = fits && part.min[axis] < part.max[axis] && part.min[axis] == floor(part.min[axis]) &&
               part.max[axis] == floor(part.max[axis]);
    if (fits)
        return part;
    bw_push_box(L, &box);
    bw_raise(L, "%s must be a box of whole pixels within the image's %d by %d, got %s", name, width,
             height, luaL_tolstring(L, -1, NULL));
}

static void set_part(lua_State *L, int fields, const bw_rect *part) {
    bw_box box = bw_box_of_rect(part);
    bw_push_box(L, &box);
    lua_setfield(L, fields, "part");
}

static void take_part(lua_State *L, int fields, boxwood_image *image) {
    const boxwood_file *file = image->file;
    bw_rect whole = {{0, 0}, {file->width, file->height}}, part = whole;
    if (bw_push_look_field(L, fields, "part")) {
        part = check_part(L, lua_gettop(L), "part", file->width, file->height);
        if (bw_rect_equals(&part, &whole)) {
            lua_pushnil(L);
            lua_setfield(L, fields, "part");
        } else if (lua_istable(L, -1)) {
            set_part(L, fields, &part);
        }
    }
    image->x = (int)part.min[BW_X];
    image->y = (int)part.min[BW_Y];
    image->width = (int)part.max[BW_X] - image->x;
    image->height = (int)part.max[BW_Y] - image->y;
}

static void take_tile(lua_State *L, int fields, boxwood_image *image) {
    if (!bw_push_look_field(L, fields, "tile"))
        return;
    int value = lua_gettop(L);
    bw_point size = {{image->width, image->height}, 2};
    if (!lua_isboolean(L, value)) {
        if (bw_read_point(L, value, &size) || size.at[BW_X] <= 0 || size.at[BW_Y] <= 0)
            bw_raise_field(L, "tile", "true, or a point that gives the size of one tile", value);
        bw_push_point(L, &size);
        lua_setfield(L, fields, "tile");
    }
    image->tile_width = size.at[BW_X];
    image->tile_height = size.at[BW_Y];
}

static void make(lua_State *L, int fields) {
    lua_getfield(L, fields, "path");
    bw_sprite sprite = {.image.file = bw_check_file(L, lua_gettop(L), "path", BW_IMAGE_FILE),
                        .tint = 0xFFFFFFFF};
    lua_setfield(L, fields, "path");
    take_part(L, fields, &sprite.image);
    take_tile(L, fields, &sprite.image);
    sprite.image.flip_x = bw_take_switch(L, fields, "flip_x");
    sprite.image.flip_y = bw_take_switch(L, fields, "flip_y");
    sprite.image.smooth = bw_take_switch(L, fields, "smooth");
    sprite.angle = bw_take_angle(L, fields);
    bw_take_color(L, fields, "tint", &sprite.tint);
    *(bw_sprite *)bw_push_look_block(L, sizeof sprite) = sprite;
}

static const boxwood_image *check_self(lua_State *L) {
    return &((const bw_sprite *)bw_check_look(L, 1, &bw_image_type))->image;
}

/* `part` is counted from the corner of the first argument's own part. */
static void push_cropped(lua_State *L, bw_rect part) {
    const boxwood_image *image = check_self(L);
    bw_pair corner = {image->x, image->y};
    part = bw_rect_of_pairs(bw_pair_load(part.min) + corner, bw_pair_load(part.max) + corner);
    int result = bw_push_look_fields(L, 1), fields = result + 1;
    bw_push_copy(L, result);
    set_part(L, fields, &part);
    bw_make_look(L, &bw_image_type, fields);
    lua_replace(L, result);
    lua_settop(L, result);
}

static int image_crop(lua_State *L) {
    const boxwood_image *image = check_self(L);
    push_cropped(L, check_part(L, 2, "the crop", image->width, image->height));
    return 1;
}

static int check_side(lua_State *L, int arg, int most) {
    double side = bw_check_finite(L, arg);
    if (side < 1 || side > most || side != floor(side))
        bw_raise_argument(L, arg, "a whole number from 1 to %d expected, got %s", most,
                          bw_describe(L, arg));
    return (int)side;
}

static int image_frames(lua_State *L) {
    const boxwood_image *image = check_self(L);
    int width = check_side(L, 2, image->width), height = check_side(L, 3, image->height);
    lua_Integer count = 0;
    lua_newtable(L);
    for (int y = 0; y + height <= image->height; y += height)
        for (int x = 0; x + width <= image->width; x += width) {
            push_cropped(L, (bw_rect){{x, y}, {x + width, y + height}});
            lua_rawseti(L, -2, ++count);
            bw_check_stop(L, (size_t)count);
        }
    return 1;
}

static bool push_member(lua_State *L, const void *self, const char *name) {
    const boxwood_image *image = &((const bw_sprite *)self)->image;
    bool is_width = strcmp(name, "width") == 0;
    if (!is_width && strcmp(name, "height") != 0)
        return false;
    lua_pushinteger(L, is_width ? image->width : image->height);
    return true;
}

static const luaL_Reg methods[] = {{"crop", image_crop}, {"frames", image_frames}, {NULL, NULL}};

const bw_look_type bw_image_type = {
    "Image", "$image", keys, 1, make, methods, .push_member = push_member};
