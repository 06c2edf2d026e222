/* Packs what the Lua half has described into one block: the art, its tiles, their stamps and
 * letterings, and the cells. */
#include "formats/levels/art.h"

#include "bindings/core_calls.h"
#include "bindings/hidden_types.h"
#include "bindings/values.h"
#include "looks/files.h"

#define ART_TYPE "boxwood.art"

typedef struct packer {
    lua_State *L;
    int kept; /* a set of the values that the block points into */
    bw_stamp *next_stamp;
    bw_lettering *next_lettering;
} packer;

/* These read a member of the table on top of the stack. */

static double number_of(lua_State *L, const char *key, double fallback) {
    double number = lua_getfield(L, -1, key) == LUA_TNIL ? fallback : lua_tonumber(L, -1);
    lua_pop(L, 1);
    return number;
}

static bool switch_of(lua_State *L, const char *key) {
    lua_getfield(L, -1, key);
    bool is_on = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return is_on;
}

static bw_pair pair_of(lua_State *L, const char *key) {
    bw_point point = {0};
    if (lua_getfield(L, -1, key) != LUA_TNIL)
        bw_read_point(L, lua_gettop(L), &point);
    lua_pop(L, 1);
    return bw_pair_load(point.at);
}

static size_t length_of(lua_State *L, const char *key) {
    lua_getfield(L, -1, key);
    size_t length = lua_rawlen(L, -1);
    lua_pop(L, 1);
    return length;
}

/* Pops a value. */
static void keep(const packer *work) {
    lua_pushboolean(work->L, true);
    lua_rawset(work->L, work->kept);
}

static bw_rect turned_bounds(bw_pair middle, bw_pair size, double angle) {
    double cosine = fabs(cos(angle)), sine = fabs(sin(angle));
    if (bw_min(cosine, sine) < 1e-9) { /* a turned tile must not seem to leave its cell */
        cosine = round(cosine);
        sine = round(sine);
    }
    bw_pair half = (size * cosine + (bw_pair){size[BW_Y], size[BW_X]} * sine) / 2.0;
    return bw_rect_of_pairs(middle - half, middle + half);
}

static bw_rect pack_stamp(packer *work) {
    lua_State *L = work->L;
    bw_pair middle = pair_of(L, "middle"), size = pair_of(L, "size");
    bw_stamp *stamp = work->next_stamp++;
    *stamp = (bw_stamp){{NULL, (int)number_of(L, "x", 0), (int)number_of(L, "y", 0),
                         (int)number_of(L, "width", 0), (int)number_of(L, "height", 0),
                         switch_of(L, "flip_x"), .flip_y = switch_of(L, "flip_y"), .is_tile = true},
                        bw_rect_of_pairs(middle - size / 2.0, middle + size / 2.0),
                        number_of(L, "angle", 0),
                        number_of(L, "from", 0),
                        number_of(L, "to", INFINITY),
                        (boxwood_color)number_of(L, "tint", 0),
                        (int32_t)number_of(L, "depth", 0)};
    if (lua_getfield(L, -1, "file") == LUA_TNIL) {
        lua_pop(L, 1);
    } else {
        stamp->image.file = bw_to_file(L, -1);
        keep(work);
    }
    return turned_bounds(middle, size, stamp->angle);
}

/* Another font needs other room, so the text may reach past its frame. */
static bw_rect pack_lettering(packer *work) {
    lua_State *L = work->L;
    bw_pair middle = pair_of(L, "middle"), size = pair_of(L, "size");
    bw_lettering *lettering = work->next_lettering++;
    *lettering = (bw_lettering){NULL,
                                {middle[BW_X], middle[BW_Y]},
                                {size[BW_X], size[BW_Y]},
                                number_of(L, "angle", 0),
                                (bw_valign)number_of(L, "valign", BW_TOP),
                                switch_of(L, "bold"),
                                switch_of(L, "italic"),
                                switch_of(L, "wraps")};
    if (lua_getfield(L, -1, "family") == LUA_TSTRING && bw_is_clean_text(bw_to_text(L, -1))) {
        lettering->family = lua_tostring(L, -1);
        keep(work);
    } else {
        lua_pop(L, 1);
    }
    return turned_bounds(middle, size, lettering->angle);
}

static bw_tile pack_tile(packer *work) {
    lua_State *L = work->L;
    bw_pair home = pair_of(L, "home");
    bw_tile tile = {work->next_stamp,
                    NULL,
                    length_of(L, "stamps"),
                    number_of(L, "period", 0),
                    {home[BW_X], home[BW_Y]},
                    bw_rect_of_pairs(home, home),
                    (boxwood_color)number_of(L, "fill", 0),
                    (boxwood_color)number_of(L, "stroke", 0),
                    (int64_t)number_of(L, "places_later", 0)};
    lua_getfield(L, -1, "stamps");
    for (size_t i = 0; i < tile.stamp_count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, (lua_Integer)i + 1);
        bw_rect extent = pack_stamp(work);
        tile.extent = bw_rect_union(&tile.extent, &extent);
    }
    if (lua_getfield(L, -2, "lettering") != LUA_TNIL) {
        tile.lettering = work->next_lettering;
        tile.extent = pack_lettering(work);
    }
    lua_pop(L, 2);
    return tile;
}

static void read_layout(lua_State *L, bw_art *art) {
    bw_pair_store(art->step, pair_of(L, "step"));
    bw_pair_store(art->order[0], pair_of(L, "across_lines"));
    bw_pair_store(art->order[1], pair_of(L, "along_lines"));
    bw_pair_store(art->slip, pair_of(L, "slip"));
    bw_pair_store(art->still_at, pair_of(L, "still_at"));
    art->repeats[BW_X] = switch_of(L, "repeats_x");
    art->repeats[BW_Y] = switch_of(L, "repeats_y");
    bw_rect cell = bw_rect_of_pairs((bw_pair){0, 0}, bw_pair_load(art->step));
    art->overlaps =
        art->cells && (switch_of(L, "interlocks") || !bw_rect_contains(&cell, &art->extent));
}

int bw_new_art(lua_State *L) {
    lua_settop(L, 1);
    size_t cell_count = (size_t)number_of(L, "cell_count", 0), tile_count = lua_rawlen(L, 1);
    size_t stamp_count = 0, lettering_count = 0;
    for (size_t i = 0; i < tile_count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, 1, (lua_Integer)i + 1);
        stamp_count += length_of(L, "stamps");
        lettering_count += switch_of(L, "lettering");
    }
    size_t size = sizeof(bw_art) + tile_count * sizeof(bw_tile) + stamp_count * sizeof(bw_stamp) +
                  lettering_count * sizeof(bw_lettering) + cell_count * sizeof(uint32_t);
    bw_art *art = bw_push_hidden_value(L, size, 1, ART_TYPE, NULL);
    bw_tile *tiles = (bw_tile *)(art + 1);
    lua_newtable(L);
    packer work = {L, lua_gettop(L), .next_stamp = (bw_stamp *)(tiles + tile_count)};
    work.next_lettering = (bw_lettering *)(work.next_stamp + stamp_count);
    art->tiles = tiles;
    art->cells = cell_count ? (uint32_t *)(work.next_lettering + lettering_count) : NULL;
    art->cell_capacity = cell_count;
    for (size_t i = 0; i < tile_count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, 1, (lua_Integer)i + 1);
        tiles[i] = pack_tile(&work);
        art->extent = i ? bw_rect_union(&art->extent, &tiles[i].extent) : tiles[i].extent;
        bw_check_stop(L, i + 1);
    }
    lua_setiuservalue(L, 2, 1);
    lua_pushvalue(L, 1);
    read_layout(L, art);
    lua_pop(L, 1);
    return 1;
}

bw_art *bw_check_art(lua_State *L, int index) {
    return luaL_checkudata(L, index, ART_TYPE);
}
