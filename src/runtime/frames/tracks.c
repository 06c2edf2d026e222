/* Every kind of value is a few numbers, each of which moves in a straight line. */
#include "runtime/frames/tracks.h"

#include "bindings/world/world.h"
#include "looks/looks.h"
#include "runtime/frames/frames.h"
#include "runtime/scene/bodies.h"
#include "runtime/scene/fields.h"
#include "runtime/scene/setup.h"
#include "runtime/scene/style_values.h"

#include <math.h>

enum {
    MOST_PARTS = 2 * BW_MAX_DIMS
};

/* Returns how many there are: none for a line. */
static int take_apart(const bw_shape *shape, bw_track_kind *kind, double parts[]) {
    switch (shape->kind) {
    case BW_SHAPE_POINT:
        *kind = BW_TRACK_POINT;
        memcpy(parts, shape->point.at, sizeof shape->point.at);
        return shape->point.dims;
    case BW_SHAPE_BOX:
        *kind = BW_TRACK_BOX;
        for (int axis = 0; axis < shape->box.dims; axis++) {
            parts[axis] = shape->box.min[axis];
            parts[shape->box.dims + axis] = shape->box.max[axis] - shape->box.min[axis];
        }
        return 2 * shape->box.dims;
    case BW_SHAPE_CIRCLE:
        *kind = BW_TRACK_CIRCLE;
        memcpy(parts, &shape->circle, sizeof shape->circle);
        return 3;
    case BW_SHAPE_POLYGON:
    case BW_SHAPE_PATH:
        *kind = BW_TRACK_OUTLINE;
        bw_pair_store(parts, bw_outline_point(shape, 0));
        return 2;
    case BW_SHAPE_LINE:
        break;
    }
    return 0;
}

static bool is_moved_copy(const bw_shape *a, const bw_shape *b) {
    bw_rect first = bw_front_bounds(a), second = bw_front_bounds(b);
    double rounding = 1e-9 * bw_max(bw_largest_coordinate(&first), bw_largest_coordinate(&second));
    bw_pair shift = bw_outline_point(b, 0) - bw_outline_point(a, 0);
    bool is_copy = bw_outline_count(a) == bw_outline_count(b);
    for (size_t i = 1; is_copy && i < bw_outline_count(a); i++) {
        bw_pair error = bw_outline_point(b, i) - bw_outline_point(a, i) - shift;
        is_copy = fabs(error[BW_X]) <= rounding && fabs(error[BW_Y]) <= rounding;
    }
    return is_copy;
}

/* A table is read as the kind of shape that the other end is, and replaced. */
static bool read_like(lua_State *L, int value, const bw_shape *other, bw_shape *shape) {
    if (!lua_istable(L, value))
        return bw_to_shape(L, value, shape) && shape->kind == other->kind;
    shape->kind = other->kind;
    bool is_read = bw_as_point(other) ? !bw_read_point(L, value, &shape->point)
                                      : bw_as_box(other) && !bw_read_box(L, value, &shape->box);
    if (is_read) {
        bw_push_shape(L, shape);
        lua_replace(L, value);
    }
    return is_read;
}

/* Returns the number of parts, or 0 if the two are not shapes of one kind. */
static int read_shapes(lua_State *L, const int values[2], bw_track_kind *kind,
                       double ends[2][MOST_PARTS]) {
    bw_shape shapes[2];
    int known = lua_istable(L, values[0]);
    if (!bw_to_shape(L, values[known], &shapes[known]) ||
        !read_like(L, values[!known], &shapes[known], &shapes[!known]))
        return 0;
    int count = take_apart(&shapes[0], kind, ends[0]);
    if (count != take_apart(&shapes[1], kind, ends[1]))
        return 0;
    if (*kind != BW_TRACK_OUTLINE)
        return count;
    bw_pair_store(ends[0], bw_pair_load(ends[0]) - bw_pair_load(ends[1]));
    ends[1][BW_X] = ends[1][BW_Y] = 0;
    return is_moved_copy(&shapes[0], &shapes[1]) ? count : 0;
}

static bool is_color(lua_State *L, int value) {
    return lua_type(L, value) == LUA_TSTRING || bw_to_look(L, value, &bw_color_type);
}

static int read_ends(lua_State *L, const int values[2], const char *name, bw_track_kind *kind,
                     double ends[2][MOST_PARTS]) {
    if (bw_to_finite(L, values[0], ends[0]) && bw_to_finite(L, values[1], ends[1]))
        return 1;
    bool from_color = is_color(L, values[0]), to_color = is_color(L, values[1]);
    if (!(from_color && (to_color || lua_istable(L, values[1]))) &&
        !(to_color && lua_istable(L, values[0])))
        return read_shapes(L, values, kind, ends);
    *kind = BW_TRACK_COLOR;
    for (int end = 0; end < 2; end++)
        bw_check_color_parts(L, values[end], name, ends[end]);
    return BW_COLOR_PARTS;
}

static const char *spell(lua_State *L, int value) {
    return lua_isuserdata(L, value) ? luaL_tolstring(L, value, NULL) : bw_describe(L, value);
}

/* This and the next report a goal that the field would refuse now, and not in a later frame. */
static void suit_entity(lua_State *L, bw_track *track, int key, int goal) {
    bw_field field = track->field = bw_field_of_key(L, key);
    if (field == BW_FIELD_SHAPE || field == BW_FIELD_OWN)
        return;
    if (field < BW_FIELD_NAME || bw_style_fields[field].type <= BW_STYLE_LABEL ||
        field == BW_FIELD_ALIGN || bw_style_fields[field].type == BW_STYLE_SWITCH)
        bw_raise(L, "an entity's %s cannot be tweened", bw_field_names[field]);
    bw_style style = bw_plain_style;
    bw_set_style(L, &style, field, goal);
    if (bw_style_fields[field].type != BW_STYLE_NUMBER)
        track->least = 0;
    if (bw_style_fields[field].type == BW_STYLE_SHARE)
        track->most = 1;
}

static void suit_scene(lua_State *L, bw_track *track, int key, int goal) {
    static const double least_share_of_camera = 0.01; /* as it must have a size */
    int which = bw_find_name(L, key, (const char *const[]){"camera", "time_scale", NULL});
    if (which < 0)
        bw_raise(L, "scene.%s cannot be tweened; camera and time_scale can",
                 luaL_tolstring(L, key, NULL));
    if (which == 0) {
        bw_rect view = bw_check_view(L, goal, "camera");
        track->least = least_share_of_camera *
                       bw_min(view.max[BW_X] - view.min[BW_X], view.max[BW_Y] - view.min[BW_Y]);
    } else {
        bw_check_time_scale(L, goal);
        track->least = 0;
        track->most = BW_LARGEST_TIME_SCALE;
    }
}

static const char *hint_at_shape(lua_State *L, int target, int key) {
    static const char *const names[] = {"x", "y", "width", "height", "position", "center", NULL};
    return bw_to_entity(L, target) && bw_find_name(L, key, names) >= 0
               ? "; to move or resize an entity, tween its shape"
               : "";
}

bw_track bw_plan_track(lua_State *L, int target, int key, int goal) {
    bw_track track = {.field = BW_FIELD_OWN, .least = -INFINITY, .most = INFINITY};
    if (bw_to_entity(L, target))
        suit_entity(L, &track, key, goal);
    else if (!lua_istable(L, target))
        suit_scene(L, &track, key, goal);
    int present = lua_gettop(L) + 1;
    lua_pushvalue(L, key);
    lua_gettable(L, target);
    const char *name = luaL_tolstring(L, key, NULL);
    if (lua_isnil(L, present))
        bw_raise(L, "cannot tween %s: it has no value to start from%s", name,
                 hint_at_shape(L, target, key));
    double ends[2][MOST_PARTS] = {{0}};
    track.part_count = read_ends(L, (const int[]){present, goal}, name, &track.kind, ends);
    if (track.part_count == 0) {
        const char *from = spell(L, present), *to = spell(L, goal);
        bw_raise(L,
                 "cannot tween %s from %s to %s: both must be finite numbers, colours, points, "
                 "boxes or circles, or one polygon or path in two places",
                 name, from, to);
    }
    for (int i = 0; i < track.part_count; i++) {
        track.parts[i].from = ends[0][i];
        track.parts[i].by = ends[1][i] - ends[0][i];
        if (!isfinite(track.parts[i].by))
            bw_raise(L, "cannot tween %s: the way is too long to be a finite number", name);
    }
    lua_settop(L, present - 1);
    return track;
}

static double finite_or_raise(lua_State *L, double number) {
    if (!isfinite(number))
        bw_raise(L, "a tween's ease has taken it too far to be a finite number");
    return number;
}

static double part_at(lua_State *L, const bw_track *track, int part, double share) {
    return finite_or_raise(L, track->parts[part].from + track->parts[part].by * share);
}

/* Here and below, an ease that overshoots is held to what the value allows. */
static double number_at(lua_State *L, const bw_track *track, double share) {
    return bw_clamp(part_at(L, track, 0, share), track->least, track->most);
}

static void color_at(lua_State *L, const bw_track *track, double share, double parts[]) {
    for (int i = 0; i < BW_COLOR_PARTS; i++)
        parts[i] = bw_clamp(part_at(L, track, i, share), 0, 1);
}

/* The goal of an outline is on top of the stack. */
static bw_shape shape_at(lua_State *L, const bw_track *track, double share) {
    double parts[MOST_PARTS] = {0};
    for (int i = 0; i < track->part_count; i++)
        parts[i] = part_at(L, track, i, share);
    bw_shape shape = {.kind = BW_SHAPE_BOX, .box.dims = track->part_count / 2};
    bool is_valid = true;
    if (track->kind == BW_TRACK_BOX) {
        for (int axis = 0; axis < shape.box.dims; axis++) {
            int size = shape.box.dims + axis;
            double least = bw_clamp(track->least, 0, track->parts[size].from);
            shape.box.min[axis] = parts[axis];
            shape.box.max[axis] = finite_or_raise(L, parts[axis] + bw_max(parts[size], least));
        }
    } else if (track->kind == BW_TRACK_POINT) {
        shape = (bw_shape){BW_SHAPE_POINT,
                           .point = {{parts[BW_X], parts[BW_Y], parts[BW_Z]}, track->part_count}};
    } else if (track->kind == BW_TRACK_CIRCLE) {
        is_valid = bw_make_circle(bw_pair_load(parts), bw_max(parts[2], 0), &shape);
    } else {
        is_valid = bw_to_shape(L, -1, &shape) && bw_shape_shift(&shape, parts);
    }
    finite_or_raise(L, is_valid ? 0 : INFINITY);
    return shape;
}

void bw_push_between(lua_State *L, const bw_track *track, double share) {
    if (track->kind == BW_TRACK_NUMBER) {
        lua_pushnumber(L, number_at(L, track, share));
    } else if (track->kind == BW_TRACK_COLOR) {
        double parts[BW_COLOR_PARTS];
        color_at(L, track, share, parts);
        bw_push_color(L, parts);
    } else {
        bw_shape shape = shape_at(L, track, share);
        bw_push_shape(L, &shape);
        if (track->kind == BW_TRACK_OUTLINE)
            lua_remove(L, -2);
    }
}

bool bw_move_in_place(lua_State *L, const bw_track *track, bw_lua_entity *entity, double share) {
    bw_entity *core = &entity->core;
    if (track->field == BW_FIELD_SHAPE) {
        if (core->body != BW_NO_ID || track->kind == BW_TRACK_OUTLINE ||
            bw_has_outline(&core->shape))
            return false;
        bw_shape shape = shape_at(L, track, share);
        bw_scene_set_shape(bw_scene_of(L), core, &shape);
        return true;
    }
    if (!bw_is_given(&core->style, track->field))
        return false;
    if (track->kind == BW_TRACK_COLOR) {
        double parts[BW_COLOR_PARTS];
        color_at(L, track, share, parts);
        return bw_recolor(L, entity, track->field, bw_pack_color(parts));
    }
    double *number = (double *)((char *)&core->style + bw_style_fields[track->field].offset);
    *number = number_at(L, track, share);
    if (bw_style_fields[track->field].type == BW_STYLE_SIZE) /* it may reach further now */
        bw_place_entity(&bw_scene_of(L)->places, core);
    return true;
}

static bool can_be_driven(lua_State *L, const bw_entity *entity) {
    if (entity->body == BW_NO_ID)
        return false;
    bw_kind kind = bw_world_settings(bw_scene_of(L)->world, entity->body).kind;
    return kind == BW_SOLID || kind == BW_ONE_WAY;
}

static void drive(lua_State *L, int target, const bw_shape *shape) {
    bw_rect bounds = bw_front_bounds(shape);
    lua_getfield(L, bw_push_scene_world(L), "drive");
    lua_insert(L, -2);
    lua_pushvalue(L, target);
    lua_pushnumber(L, bounds.min[BW_X]);
    lua_pushnumber(L, bounds.min[BW_Y]);
    lua_call(L, 4, 0);
}

bool bw_drive_in_place(lua_State *L, const bw_track *track, bw_lua_entity *entity, double share) {
    const bw_entity *core = &entity->core;
    if (track->field != BW_FIELD_SHAPE || track->kind != BW_TRACK_BOX || track->part_count != 4 ||
        !bw_as_box(&core->shape) || !can_be_driven(L, core))
        return false;
    bw_shape shape = shape_at(L, track, share);
    bw_rect goal = bw_front_bounds(&shape);
    bw_pair growth = bw_pair_load(goal.max) - bw_pair_load(goal.min) -
                     bw_pair_load(bw_world_size(bw_scene_of(L)->world, core->body));
    if (bw_max(fabs(growth[BW_X]), fabs(growth[BW_Y])) >
        4 * DBL_EPSILON * bw_largest_coordinate(&goal))
        return false;
    drive(L, bw_push_entity(L, core), &shape);
    lua_pop(L, 1);
    return true;
}

/* Driving moves the body. The assignment that follows gives it its size, and its last bits. */
void bw_assign_to_entity(lua_State *L, const bw_track *track, int entity) {
    int key = entity + 1, value = entity + 2;
    bw_shape shape;
    if (track->field == BW_FIELD_SHAPE && can_be_driven(L, lua_touserdata(L, entity)) &&
        bw_to_shape(L, value, &shape))
        drive(L, entity, &shape);
    bw_set_known_field(L, entity, track->field, key, value);
    lua_settop(L, entity);
}
