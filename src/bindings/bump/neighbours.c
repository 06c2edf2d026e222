/* Answers from the index what bump.lua asks of its cells: which items share one with a rectangle or
 * a segment. No cell is stored, so none can leak. */
#include "bindings/bump/neighbours.h"

#include "bindings/arguments.h"
#include "bindings/core_calls.h"
#include "geometry/box.h"
#include "geometry/crossing.h"
#include "world/index.h"

#include <float.h>
#include <math.h>

typedef struct neighbours {
    bw_context context;
    bw_index *index;
    bw_id_list found;
} neighbours;

/* Only the Lua half holds these values and functions, and it has checked the numbers. */
static neighbours *self_of(lua_State *L) {
    neighbours *self = lua_touserdata(L, 1);
    if (!self || !self->index)
        bw_raise(L, "this bump world has been collected");
    return self;
}

static bw_pair pair_at(lua_State *L, int arg) {
    return (bw_pair){lua_tonumber(L, arg), lua_tonumber(L, arg + 1)};
}

static bw_rect rect_at(lua_State *L, int arg) {
    bw_pair corner = pair_at(L, arg);
    return bw_rect_of_pairs(corner, corner + pair_at(L, arg + 2));
}

/* The grid lines round a rectangle, by number. One that ends on a line claims no cell beyond. */
static bw_rect lines_round(const bw_rect *rect, double cell_size) {
    bw_pair min = bw_pair_load(rect->min) / cell_size, max = bw_pair_load(rect->max) / cell_size;
    return (bw_rect){{floor(min[BW_X]), floor(min[BW_Y])}, {ceil(max[BW_X]), ceil(max[BW_Y])}};
}

/* The area within those lines, and a little more against rounding. */
static bw_rect area_within(const bw_rect *lines, double cell_size) {
    bw_pair min = bw_pair_load(lines->min) * cell_size, max = bw_pair_load(lines->max) * cell_size;
    bw_pair slack = bw_pair_max(-min, max) * (8 * DBL_EPSILON);
    return bw_rect_of_pairs(min - slack, max + slack);
}

static void find_in_cells(lua_State *L, neighbours *self, const bw_rect *lines, double cell_size,
                          bw_id except) {
    bw_rect window = area_within(lines, cell_size);
    bw_id_list *found = &self->found;
    bw_check_status(L, bw_index_collect(self->index, &window, found));
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++) {
        bw_id id = found->ids[i];
        if (id == except)
            continue;
        bw_rect own = lines_round(bw_index_rect(self->index, id), cell_size);
        found->ids[kept] = id;
        kept += bw_rect_overlaps(&own, lines);
    }
    found->count = kept;
}

/* Fills the list that is argument 3 from the items by id in argument 2, and pushes the count. */
static int list_found(lua_State *L, neighbours *self) {
    bw_check_status(L, bw_index_sort(self->index, &self->found));
    for (size_t i = 0; i < self->found.count; i++) {
        lua_rawgeti(L, 2, (lua_Integer)self->found.ids[i] + 1);
        lua_rawseti(L, 3, (lua_Integer)i + 1);
    }
    lua_pushinteger(L, (lua_Integer)self->found.count);
    return 1;
}

/* (items, list, cell_size, x, y, w, h) */
static int near_rect(lua_State *L) {
    neighbours *self = self_of(L);
    double cell_size = lua_tonumber(L, 4);
    bw_rect rect = rect_at(L, 5), lines = lines_round(&rect, cell_size);
    find_in_cells(L, self, &lines, cell_size, BW_NO_ID);
    return list_found(L, self);
}

typedef struct segment_search {
    neighbours *self;
    bw_line segment;
    double cell_size;
    bool out_of_memory;
} segment_search;

static double keep_if_on_segment(void *user, bw_id id) {
    segment_search *search = user;
    bw_id_list *found = &search->self->found;
    bw_rect lines = lines_round(bw_index_rect(search->self->index, id), search->cell_size);
    bw_rect area = area_within(&lines, search->cell_size);
    bw_box box = bw_box_of_rect(&area);
    if (!bw_box_cross(&box, &search->segment, &(bw_crossing){0}))
        return 1;
    if (BW_RESERVE(&search->self->context, found->ids, found->capacity, found->count + 1))
        found->ids[found->count++] = id;
    else
        search->out_of_memory = true;
    return 1;
}

/* (items, list, cell_size, x1, y1, x2, y2) */
static int near_segment(lua_State *L) {
    segment_search search = {
        self_of(L), {.dims = 2, .kind = BW_SEGMENT}, lua_tonumber(L, 4), false};
    bw_pair from = pair_at(L, 5), to = pair_at(L, 7), travel = to - from;
    bw_pair_store(search.segment.origin, from);
    bw_pair_store(search.segment.end, to);
    bw_pair_store(search.segment.direction, travel);
    bw_path path = {bw_rect_of_pairs(from - search.cell_size, from + search.cell_size),
                    {travel[BW_X], travel[BW_Y]},
                    0,
                    1};
    search.self->found.count = 0;
    bw_check_status(L, bw_index_trace(search.self->index, &path, keep_if_on_segment, &search));
    bw_check_status(L, search.out_of_memory ? BW_NO_MEMORY : BW_OK);
    return list_found(L, search.self);
}

/* (items, list or nil, cell_size, id, w, h, goal_x, goal_y). Gives nothing if anything is near
 * enough to collide. Otherwise it lists and counts the neighbours that a filter would see, and says
 * whether it has put the item at its goal. */
static int try_move(lua_State *L) {
    neighbours *self = self_of(L);
    double cell_size = lua_tonumber(L, 4);
    bw_id id = (bw_id)lua_tointeger(L, 5) - 1;
    bw_pair size = pair_at(L, 6), goal = pair_at(L, 8);
    bw_rect to = bw_rect_of_pairs(goal, goal + size),
            swept = bw_rect_union(bw_index_rect(self->index, id), &to);
    if (lua_type(L, 8) != LUA_TNUMBER || lua_type(L, 9) != LUA_TNUMBER || !bw_rect_is_valid(&swept))
        return 0;
    bw_pair min = bw_pair_load(swept.min), max = bw_pair_load(swept.max);
    bw_rect searched = bw_rect_of_pairs(min, min + (max - min)),
            lines = lines_round(&searched, cell_size);
    bw_pair slack = (bw_pair_max(-min, max) + 1) * 1e-9;
    bw_rect reach = bw_rect_of_pairs(min - slack, max + slack);
    find_in_cells(L, self, &lines, cell_size, id);
    for (size_t i = 0; i < self->found.count; i++)
        if (bw_rect_intersects(&reach, bw_index_rect(self->index, self->found.ids[i])))
            return 0;
    if (!lua_toboolean(L, 3))
        self->found.count = 0;
    bw_rect before = lines_round(bw_index_rect(self->index, id), cell_size),
            after = lines_round(&to, cell_size);
    bool is_placed = self->found.count == 0 || bw_rect_equals(&before, &after);
    list_found(L, self);
    if (is_placed)
        bw_index_set(self->index, id, &to);
    lua_pushboolean(L, is_placed);
    return 2;
}

/* (x, y, w, h) gives the id, from 1. */
static int add(lua_State *L) {
    bw_rect rect = rect_at(L, 2);
    bw_id id;
    bw_check_status(L, bw_index_add(self_of(L)->index, &rect, &id));
    lua_pushinteger(L, (lua_Integer)id + 1);
    return 1;
}

/* (id, x, y, w, h) */
static int set(lua_State *L) {
    bw_rect rect = rect_at(L, 3);
    bw_index_set(self_of(L)->index, (bw_id)lua_tointeger(L, 2) - 1, &rect);
    return 0;
}

static int remove_id(lua_State *L) {
    bw_index_remove(self_of(L)->index, (bw_id)lua_tointeger(L, 2) - 1);
    return 0;
}

/* (items, list) */
static int all(lua_State *L) {
    neighbours *self = self_of(L);
    bw_check_status(L, bw_index_list(self->index, &self->found));
    return list_found(L, self);
}

static int collect(lua_State *L) {
    neighbours *self = lua_touserdata(L, 1);
    bw_index_destroy(self->index);
    BW_RELEASE(&self->context, self->found.ids, self->found.capacity);
    *self = (neighbours){0};
    return 0;
}

static int create(lua_State *L) {
    neighbours *self = lua_newuserdatauv(L, sizeof *self, 0);
    *self = (neighbours){.context = bw_lua_context(L)};
    if (luaL_newmetatable(L, "boxwood.bump.neighbours")) {
        lua_pushcfunction(L, collect);
        lua_setfield(L, -2, "__gc");
    }
    lua_setmetatable(L, -2);
    self->index = bw_index_create(&self->context);
    bw_check_status(L, self->index ? BW_OK : BW_NO_MEMORY);
    return 1;
}

int bw_open_bump_neighbours(lua_State *L) {
    static const luaL_Reg functions[] = {{"create", create},
                                         {"add", add},
                                         {"set", set},
                                         {"remove", remove_id},
                                         {"all", all},
                                         {"near_rect", near_rect},
                                         {"near_segment", near_segment},
                                         {"try_move", try_move},
                                         {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
