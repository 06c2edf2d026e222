/* The methods of the pen. Its user value keeps alive what its strokes point into. */
#include "runtime/scene/pen.h"

#include "bindings/hidden_types.h"
#include "runtime/limits/limits.h"
#include "runtime/scene/fields.h"
#include "runtime/scene/measuring.h"
#include "runtime/scene/style_values.h"

static const bw_kept the_pen = {"the pen"};

typedef struct clipping {
    bw_rect box;
    bool is_on;
} clipping;

typedef struct pen {
    clipping clip;
    bool is_down;
} pen;

static pen *pen_of(lua_State *L) {
    pen *self = lua_touserdata(L, bw_push_kept(L, &the_pen));
    lua_pop(L, 1);
    return self;
}

bool bw_pen_is_down(lua_State *L) {
    return pen_of(L)->is_down;
}

static void check_pen(lua_State *L) {
    if (!lua_rawequal(L, 1, lua_upvalueindex(1)))
        bw_raise(L, "call the pen's methods with a colon, as in pen:draw(shape)");
}

static pen *check_pen_down(lua_State *L) {
    check_pen(L);
    pen *self = lua_touserdata(L, 1);
    if (!self->is_down)
        bw_raise(L, "the pen only draws during the draw event");
    return self;
}

/* Takes the style from argument `arg`, and keeps the one before it if asked. */
static void take_style(lua_State *L, bw_stroke *stroke, int arg, bool keeps_last) {
    lua_settop(L, arg);
    lua_getiuservalue(L, 1, 1);
    stroke->style = bw_check_style_table(L, arg, arg + 1, false);
    if (keeps_last) {
        lua_pushvalue(L, arg - 1);
        lua_rawseti(L, arg + 1, (lua_Integer)lua_rawlen(L, arg + 1) + 1);
    }
}

static void record(lua_State *L, const pen *self, bw_stroke *stroke) {
    stroke->author = bw_limits_of(L)->call.owner;
    stroke->clip = self->clip.box;
    stroke->is_clipped = self->clip.is_on;
    if (stroke->style.visible &&
        !BW_APPEND(&bw_runtime(L)->context, bw_runtime(L)->picture->strokes, *stroke))
        bw_check_status(L, BW_NO_MEMORY);
}

static int pen_draw(lua_State *L) {
    const pen *self = check_pen_down(L);
    bw_stroke stroke = {.shape = bw_check_shape(L, 2)};
    take_style(L, &stroke, 3, bw_has_outline(&stroke.shape));
    record(L, self, &stroke);
    return 0;
}

static int pen_text(lua_State *L) {
    const pen *self = check_pen_down(L);
    bw_stroke stroke = {.shape = {.kind = BW_SHAPE_POINT, .point = bw_check_point(L, 2)},
                        .is_text = true};
    bw_check_label(L, &stroke.style, 3); /* a number becomes the string that is kept */
    take_style(L, &stroke, 4, true);
    bw_check_label(L, &stroke.style, 3);
    record(L, self, &stroke);
    return 0;
}

static int restore_clip(lua_State *L) {
    pen_of(L)->clip = *(const clipping *)lua_touserdata(L, 1);
    return 0;
}

static int pen_clip(lua_State *L) {
    static const luaL_Reg metamethods[] = {{"__close", restore_clip}, {NULL, NULL}};
    clipping *clip = &check_pen_down(L)->clip;
    bw_box given = bw_check_box(L, 2);
    luaL_checktype(L, 3, LUA_TFUNCTION);
    *(clipping *)bw_push_hidden_value(L, sizeof *clip, 0, "boxwood.clip", metamethods) = *clip;
    lua_toclose(L, -1);
    bw_rect outer = clip->is_on ? clip->box : bw_rect_of_box(&given);
    for (int axis = BW_X; axis <= BW_Y; axis++) {
        clip->box.min[axis] = bw_clamp(given.min[axis], outer.min[axis], outer.max[axis]);
        clip->box.max[axis] = bw_clamp(given.max[axis], outer.min[axis], outer.max[axis]);
    }
    clip->is_on = true;
    lua_pushvalue(L, 3);
    lua_pushvalue(L, 1);
    lua_call(L, 1, 0);
    return 0;
}

static int pen_measure(lua_State *L) {
    check_pen(L);
    return bw_measure(L, true);
}

static int pen_wrap(lua_State *L) {
    check_pen(L);
    return bw_wrap(L, true);
}

void bw_open_pen(lua_State *L) {
    static const luaL_Reg methods[] = {{"draw", pen_draw}, {"text", pen_text},
                                       {"clip", pen_clip}, {"measure", pen_measure},
                                       {"wrap", pen_wrap}, {NULL, NULL}};
    *(pen *)lua_newuserdatauv(L, sizeof(pen), 1) = (pen){0};
    int self = lua_gettop(L);
    bw_push_hidden_type(L, "Pen", NULL);
    lua_newtable(L);
    lua_pushvalue(L, self);
    luaL_setfuncs(L, methods, 1);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, self);
    bw_keep(L, &the_pen);
}

void bw_lower_pen(lua_State *L) {
    int self = bw_push_kept(L, &the_pen);
    lua_newtable(L);
    lua_setiuservalue(L, self, 1);
    bw_runtime(L)->picture->strokes.count = 0;
    *pen_of(L) = (pen){.is_down = true};
}

void bw_lift_pen(lua_State *L) {
    pen_of(L)->is_down = false;
}
