/* Stroke: a line's colour, dashes, ends and corners. */
#include "looks/looks.h"

enum {
    MOST_DASHES = 64
};

static const char *const keys[] = {"color", "dash", "arrow", "cap", "join", NULL};

/* Returns how many there are. An odd list is gone through twice, as in SVG. */
static size_t take_dashes(lua_State *L, int fields, double dashes[2 * MOST_DASHES]) {
    if (!bw_push_look_field(L, fields, "dash"))
        return 0;
    int list = lua_gettop(L);
    size_t count = lua_istable(L, list) ? lua_rawlen(L, list) : SIZE_MAX;
    if (count > MOST_DASHES)
        bw_raise_field(L, "dash", "a list of at most 64 lengths", list);
    lua_newtable(L);
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, list, (lua_Integer)i + 1);
        if (!bw_to_finite(L, -1, &dashes[i]) || dashes[i] < 0)
            bw_raise_field(L, "each length of dash", "a finite number of at least 0", -1);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
        sum += dashes[count + i] = dashes[i];
    }
    lua_setfield(L, fields, "dash");
    return sum == 0 ? 0 : count % 2 ? 2 * count : count;
}

static void make(lua_State *L, int fields) {
    static const char *const arrows[] = {"start", "end", "both", NULL},
                             *const caps[] = {"butt", "round", "square", NULL},
                             *const joins[] = {"miter", "round", "bevel", NULL};
    double dashes[2 * MOST_DASHES];
    size_t count = take_dashes(L, fields, dashes);
    bw_line_look *self = bw_push_look_block(L, sizeof *self + count * sizeof *dashes);
    int ends = bw_take_choice(L, fields, "arrow", arrows, -1) + 1;
    int join = bw_take_choice(L, fields, "join", joins, -1);
    self->style = (boxwood_line_style){bw_take_choice(L, fields, "cap", caps, BOXWOOD_CAP_BUTT),
                                       join < 0 ? BOXWOOD_JOIN_MITER : join,
                                       memcpy(self->dashes, dashes, count * sizeof *dashes),
                                       .dash_count = count};
    self->has_color = bw_take_color(L, fields, "color", &self->color);
    self->has_join = join >= 0;
    self->arrows[0] = ends & 1;
    self->arrows[1] = ends & 2;
}

const bw_look_type bw_stroke_type = {"Stroke", "$stroke", keys, 0, .make = make};
