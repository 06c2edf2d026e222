/* The one table of body fields, which drives reading, checking and listing them. */
#include "bindings/world/body_fields.h"

#include "bindings/values.h"
#include "bindings/world/world.h"

#include <math.h>
#include <string.h>

static const char *const kinds[] = {"solid", "actor", "trigger", "one_way", NULL};
static const char *const responses[] = {"slide", "stop", "bounce", "soft", NULL};

/* Its name, its type and its member of bw_body_settings. */
// clang-format off
#define BODY_FIELDS(FIELD) \
    FIELD(kind, KIND, kind) \
    FIELD(response, RESPONSE, response) \
    FIELD(layer, BITS, layer) \
    FIELD(mask, BITS, mask) \
    FIELD(filter, FILTER, filtered) \
    FIELD(velocity, VELOCITY, traits.velocity) \
    FIELD(gravity_scale, NUMBER, traits.gravity_scale) \
    FIELD(max_fall, LIMIT, traits.max_fall) \
    FIELD(reports, SWITCH, reports) \
    FIELD(slope, SLOPE, traits.slope) \
    FIELD(pushes, SWITCH, pushes) \
    FIELD(nudge, SIZE, traits.nudge) \
    FIELD(bounciness, SHARE, traits.bounciness) \
    FIELD(max_slope, STEEPNESS, traits.max_slope)
// clang-format on

typedef enum field_type {
    KIND,
    RESPONSE,
    BITS,
    SWITCH,
    NUMBER,
    SIZE,  /* a number of at least 0 */
    LIMIT, /* the same, or false for none */
    SHARE,
    STEEPNESS, /* an angle up to upright, or false for the usual */
    VELOCITY,
    SLOPE,
    FILTER
} field_type;

typedef struct field {
    field_type type;
    size_t offset;
} field;

#define NAME(name, type, member) #name,
#define ROW(name, type, member) {type, offsetof(bw_body_settings, member)},
const char *const bw_body_field_names[] = {BODY_FIELDS(NAME) NULL};
static const field fields[] = {BODY_FIELDS(ROW)};

int bw_read_answer(lua_State *L, int index) {
    if (lua_isboolean(L, index) || lua_isnil(L, index))
        return lua_toboolean(L, index) ? BW_USUAL : BW_PASS;
    return bw_find_name(L, index, responses);
}

static const char bits_expected[] = "a whole number of 32 bits";

/* Negative ones come from ~x and LuaJIT's bit library. */
static bool read_bits(lua_State *L, uint32_t *bits) {
    double number;
    if (!bw_to_finite(L, -1, &number) || number != floor(number) ||
        fabs(number) > UINT32_MAX + (number < 0) * 1.0)
        return false;
    *bits = (uint32_t)(int64_t)number;
    return true;
}

uint32_t bw_option_bits(lua_State *L, int arg, const char *key, uint32_t fallback) {
    if (!bw_push_option(L, arg, key))
        return fallback;
    if (!read_bits(L, &fallback))
        bw_raise_option(L, arg, key, bits_expected);
    lua_pop(L, 1);
    return fallback;
}

/* Each reader below takes the value on top, and returns NULL or pushes what is wrong. */

static const char *unless(lua_State *L, bool valid, const char *name, const char *expected) {
    return valid ? NULL
                 : lua_pushfstring(L, "%s must be %s, got %s", name, expected, bw_describe(L, -1));
}

static bool is_false(lua_State *L) {
    return lua_isboolean(L, -1) && !lua_toboolean(L, -1);
}

static const char *read_choice(lua_State *L, const char *name, const char *const choices[],
                               void *member) {
    int choice = bw_find_name(L, -1, choices);
    memcpy(member, &choice, sizeof choice);
    if (choice >= 0)
        return NULL;
    const char *got = bw_describe(L, -1);
    return lua_pushfstring(L, "%s must be one of %s, got %s", name, bw_join_names(L, choices), got);
}

static const char *read_velocity(lua_State *L, double velocity[2]) {
    bw_point point;
    const char *problem = bw_read_point(L, lua_gettop(L), &point);
    if (problem || point.dims != 2)
        return lua_pushfstring(L, "bad velocity: %s", problem ? problem : "a world is 2D");
    memcpy(velocity, point.at, 2 * sizeof *velocity);
    return bw_refuse_wild(L, velocity[BW_X], velocity[BW_Y]);
}

static const char *read_slope(lua_State *L, double slope[2]) {
    static const char *const ends[] = {"left", "right"};
    slope[0] = slope[1] = 1;
    if (!lua_istable(L, -1))
        return unless(L, is_false(L), "slope", "a table {left, right}");
    for (int end = 0; end < 2; end++, lua_pop(L, 1)) {
        if (!bw_push_option(L, lua_gettop(L), ends[end]))
            lua_geti(L, -1, end + 1);
        if (!bw_to_finite(L, -1, &slope[end]) || slope[end] < 0 || slope[end] > 1)
            return unless(L, false, "each end of a slope", "a share from 0 to 1");
    }
    return NULL;
}

static const char *read_field(lua_State *L, int position, bw_body_settings *settings) {
    const char *name = bw_body_field_names[position];
    void *member = (char *)settings + fields[position].offset;
    double *number = member;
    switch (fields[position].type) {
    case KIND:
        return read_choice(L, name, kinds, member);
    case RESPONSE:
        return read_choice(L, name, responses, member);
    case BITS:
        return unless(L, read_bits(L, member), name, bits_expected);
    case SWITCH:
        *(bool *)member = lua_toboolean(L, -1);
        return unless(L, lua_isboolean(L, -1), name, "true or false");
    case NUMBER:
        return bw_to_finite(L, -1, number) ? bw_refuse_wild(L, *number, 0)
                                           : unless(L, false, name, "a finite number");
    case SIZE:
        return unless(L, bw_to_finite(L, -1, number) && *number >= 0, name,
                      "a finite number of at least 0");
    case SHARE:
        return unless(L, bw_to_finite(L, -1, number) && *number >= 0 && *number <= 1, name,
                      "a number from 0 to 1");
    case LIMIT:
        *number = is_false(L)                      ? INFINITY
                  : lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1)
                                                   : NAN;
        return unless(L, *number >= 0, name, "a number of at least 0");
    case STEEPNESS:
        *number = bw_default_body.traits.max_slope;
        return unless(
            L, is_false(L) || (bw_to_finite(L, -1, number) && *number >= 0 && *number <= BW_PI / 2),
            name, "an angle in radians from 0 to pi/2");
    case VELOCITY:
        return read_velocity(L, member);
    case SLOPE:
        return read_slope(L, member);
    case FILTER:
        *(bool *)member = lua_toboolean(L, -1);
        return unless(L, lua_isfunction(L, -1) || is_false(L), name, "a function");
    }
    __builtin_unreachable();
}

const char *bw_read_body(lua_State *L, int table, bw_body_settings *settings,
                         bw_body_field_set *named) {
    const char *problem = bw_find_unknown_option(L, table, bw_body_field_names);
    if (problem)
        return problem;
    lua_pushnil(L);
    *named = 0;
    for (int position = 0; bw_body_field_names[position]; position++, lua_pop(L, 1)) {
        if (lua_getfield(L, table, bw_body_field_names[position]) == LUA_TNIL)
            continue;
        *named |= 1U << position;
        problem = read_field(L, position, settings);
        if (problem)
            return problem;
        if (fields[position].type == FILTER)
            lua_insert(L, -2);
    }
    return NULL;
}

const char *bw_find_mismatch(lua_State *L, const bw_shape *shape,
                             const bw_body_settings *settings) {
    if (bw_as_box(shape))
        return NULL;
    const char *name = bw_shape_type_name(shape);
    if (settings->kind == BW_ACTOR && shape->kind != BW_SHAPE_CIRCLE)
        return lua_pushfstring(L, "an actor must be a box or a Circle, not a %s", name);
    if (settings->traits.slope[0] != 1 || settings->traits.slope[1] != 1)
        return lua_pushfstring(L, "a body with a slope must be a box, not a %s", name);
    return NULL;
}

bool bw_suits_body_field(lua_State *L, int position, int index) {
    bw_body_settings settings;
    int top = lua_gettop(L);
    lua_pushvalue(L, index);
    bool suits = !read_field(L, position, &settings);
    lua_settop(L, top);
    return suits;
}

/* An actor's velocity is never taken for usual, so that a script can read it at rest. */
static bool is_usual(const field *which, const bw_body_settings *settings) {
    const void *member = (const char *)settings + which->offset;
    const void *usual = (const char *)&bw_default_body + which->offset;
    const double *numbers = member, *usual_numbers = usual;
    switch (which->type) {
    case KIND:
    case RESPONSE:
    case BITS:
        return memcmp(member, usual, sizeof(uint32_t)) == 0;
    case SWITCH:
    case FILTER:
        return *(const bool *)member == *(const bool *)usual;
    case NUMBER:
    case SIZE:
    case SHARE:
    case LIMIT:
    case STEEPNESS:
        return numbers[0] == usual_numbers[0];
    case VELOCITY:
    case SLOPE:
        return numbers[0] == usual_numbers[0] && numbers[1] == usual_numbers[1] &&
               (which->type == SLOPE || settings->kind != BW_ACTOR);
    }
    __builtin_unreachable();
}

static void push_slope(lua_State *L, const double slope[2]) {
    lua_createtable(L, 2, 0);
    for (int end = 0; end < 2; end++) {
        lua_pushnumber(L, slope[end]);
        lua_rawseti(L, -2, end + 1);
    }
}

static void push_field(lua_State *L, const field *which, const bw_body_settings *settings,
                       int filter) {
    const void *member = (const char *)settings + which->offset;
    const double *numbers = member;
    if ((which->type == LIMIT || which->type == STEEPNESS || which->type == SLOPE) &&
        is_usual(which, settings)) {
        lua_pushboolean(L, false);
        return;
    }
    switch (which->type) {
    case KIND:
        lua_pushstring(L, kinds[settings->kind]);
        break;
    case RESPONSE:
        lua_pushstring(L, responses[settings->response]);
        break;
    case BITS:
        lua_pushinteger(L, *(const uint32_t *)member);
        break;
    case SWITCH:
        lua_pushboolean(L, *(const bool *)member);
        break;
    case NUMBER:
    case SIZE:
    case SHARE:
    case LIMIT:
    case STEEPNESS:
        lua_pushnumber(L, numbers[0]);
        break;
    case VELOCITY:
        bw_push_point(L, &(bw_point){{numbers[BW_X], numbers[BW_Y]}, 2});
        break;
    case SLOPE:
        push_slope(L, numbers);
        break;
    case FILTER:
        lua_pushvalue(L, filter);
        break;
    }
}

int bw_push_body_fields(lua_State *L, const bw_body_settings *settings, int filter,
                        bw_body_field_set named) {
    int count = 0;
    lua_newtable(L);
    for (int position = 0; bw_body_field_names[position]; position++) {
        const field *which = &fields[position];
        if (is_usual(which, settings) && (which->type == FILTER || !(named >> position & 1)))
            continue;
        push_field(L, which, settings, filter);
        lua_setfield(L, -2, bw_body_field_names[position]);
        count++;
    }
    return count;
}
