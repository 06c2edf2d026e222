/* `pairs` in a fixed order: 1 to n, other numbers rising, strings by their bytes, false, true,
 * entities as added, and then the rest by address.
 *
 * A loop's first step sorts the keys into a walk. Each step reads the value afresh and passes over
 * what has been cleared. What looks like a list is counted through instead, and gets a walk only if
 * that meets a hole. Like `next`, the iterator goes on from whatever table and key it is given. */
#include "base/sort.h"
#include "runtime/limits/owners.h"
#include "runtime/sandbox/libraries.h"
#include "runtime/sandbox/stock.h"
#include "runtime/state.h"

#include <limits.h>

#define SERIAL_KEY "boxwood.serial_of"
#define SIGN_BIT (UINT64_C(1) << 63)

/* The iterator's upvalues. */
#define OWN_TABLE lua_upvalueindex(1) /* kept, so that its address stays its own */
#define WALK lua_upvalueindex(2)      /* for a list, that address */
#define KEYS lua_upvalueindex(3)      /* of the walk, unsorted; for a list, their number */

enum {
    TABLE = 1,
    KEY = 2,
    FEW_KEYS = 12,
    LONG_KEY = 1 << 10
};

typedef enum key_rank {
    IN_LIST,
    NUMBER,
    STRING,
    BOOLEAN,
    ENTITY,
    OTHER
} key_rank;

/* Keys are ordered by rank, then by major, and then by minor or, for strings, by their bytes. */
typedef struct sort_key {
    uint64_t major, minor; /* a string's first bytes, and its length */
    const char *bytes;
    key_rank rank;
    int slot; /* in KEYS */
} sort_key;

typedef struct walk {
    const void *table;
    int count, latest;
    sort_key keys[];
} walk;

BW_INLINE bool precedes(void *L, const sort_key *a, const sort_key *b) {
    if (a->rank != b->rank)
        return a->rank < b->rank;
    if (a->major != b->major)
        return a->major < b->major;
    if (a->rank != STRING)
        return a->minor < b->minor;
    if (a->minor > LONG_KEY)
        bw_check_limits(L);
    int order = memcmp(a->bytes, b->bytes, a->minor < b->minor ? a->minor : b->minor);
    return order ? order < 0 : a->minor < b->minor;
}

BW_DEFINE_SORT(sort_keys, sort_key, precedes)

static void describe_number(lua_State *L, sort_key *key, lua_Integer length) {
    int is_integer;
    lua_Integer integer = lua_tointegerx(L, -1, &is_integer);
    double number = lua_tonumber(L, -1);
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    key->bytes = NULL;
    key->rank = is_integer && integer >= 1 && integer <= length ? IN_LIST : NUMBER;
    key->major = bits & SIGN_BIT ? ~bits : bits | SIGN_BIT;
    /* Large integers round to the same float, and the largest to the float 2^63. */
    key->major += !is_integer && number >= 0x1p63;
    key->minor = (uint64_t)integer;
}

static uint64_t serial_of_key(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, SERIAL_KEY);
    bw_serial_of *serial_of = *(bw_serial_of **)lua_touserdata(L, -1);
    lua_pop(L, 1);
    return serial_of(L, lua_gettop(L));
}

/* Of the key on top, in a table whose list part has this length. */
BW_INLINE void describe(lua_State *L, sort_key *key, lua_Integer length) {
    int type = lua_type(L, -1);
    if (type == LUA_TSTRING) {
        bw_text text = bw_to_text(L, -1);
        *key = (sort_key){.rank = STRING, .minor = text.length, .bytes = text.bytes};
        for (size_t i = 0; i < text.length && i < sizeof key->major; i++)
            key->major |= (uint64_t)(unsigned char)text.bytes[i] << (56 - 8 * i);
    } else if (type == LUA_TNUMBER) {
        describe_number(L, key, length);
    } else if (type == LUA_TBOOLEAN) {
        *key = (sort_key){.rank = BOOLEAN, .major = (uint64_t)lua_toboolean(L, -1)};
    } else {
        uint64_t serial = type == LUA_TUSERDATA ? serial_of_key(L) : 0;
        *key = (sort_key){.rank = serial ? ENTITY : OTHER,
                          .major = serial,
                          .minor = (uintptr_t)lua_topointer(L, -1)};
    }
}

static lua_Integer count_keys(lua_State *L) {
    lua_Integer count = 0;
    for (lua_pushnil(L); lua_next(L, TABLE); lua_pop(L, 1))
        count++;
    return count;
}

static bool has_index(lua_State *L, lua_Integer index) {
    bool has = lua_rawgeti(L, TABLE, index) != LUA_TNIL;
    lua_pop(L, 1);
    return has;
}

/* Pops a key into the table at `keys`. */
BW_INLINE void add_key(lua_State *L, walk *order, lua_Integer length, int keys) {
    sort_key *key = &order->keys[order->count++];
    describe(L, key, length);
    key->slot = order->count;
    lua_rawseti(L, keys, key->slot);
}

/* Pushes an unsorted walk and its keys, or returns NULL if there are more than `room`. */
static walk *push_keys(lua_State *L, lua_Integer room, lua_Integer length) {
    luaL_argcheck(L, room < INT_MAX / 2, TABLE, "table too big");
    /* With space for KEY, the sort's spare half and the header. */
    walk *order = bw_push_array(L, (size_t)(room + room / 2 + 3), sizeof(sort_key));
    *order = (walk){.table = lua_topointer(L, TABLE), .latest = -1};
    lua_createtable(L, (int)room + 1, 0);
    int keys = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, TABLE);) {
        if (order->count == room) {
            lua_settop(L, keys - 2);
            return NULL;
        }
        lua_copy(L, -2, -1);
        add_key(L, order, length, keys);
    }
    return order;
}

/* The list part is known to reach as far as `length`. */
static walk *begin_walk(lua_State *L, lua_Integer room, lua_Integer length) {
    while (has_index(L, length + 1))
        length++;
    walk *order;
    while (!(order = push_keys(L, room, length)))
        room = count_keys(L);
    int keys = lua_gettop(L);
    if (!lua_isnil(L, KEY)) { /* if it has been cleared, the walk must still go on from it */
        lua_pushvalue(L, KEY);
        bool is_cleared = lua_rawget(L, TABLE) == LUA_TNIL;
        lua_copy(L, KEY, -1);
        if (is_cleared)
            add_key(L, order, length, keys);
        lua_settop(L, keys);
    }
    if (!sort_keys(&bw_runtime(L)->context, L, order->keys, (size_t)order->count,
                   order->keys + order->count))
        bw_check_limits(L);
    if (bw_has_metamethod(L, TABLE, "__mode"))
        bw_weaken(L, "v");
    lua_copy(L, TABLE, OWN_TABLE);
    lua_copy(L, keys - 1, WALK);
    lua_copy(L, keys, KEYS);
    return order;
}

/* Finds KEY, which in a loop is the latest. A script that looks ahead asks for the one before. */
BW_INLINE bool seek(lua_State *L, walk *order) {
    int type = lua_type(L, KEY);
    if (type <= LUA_TNIL)
        return false;
    if (type == LUA_TSTRING && order->latest >= 0 &&
        order->keys[order->latest].bytes == lua_tostring(L, KEY))
        return true;
    for (int tried = 0; tried < order->count; tried++) {
        if (order->latest < 0)
            order->latest = order->count - 1;
        lua_rawgeti(L, KEYS, order->keys[order->latest].slot);
        if (lua_rawequal(L, -1, KEY))
            return true;
        lua_pop(L, 1);
        order->latest--;
    }
    return false;
}

BW_INLINE int step(lua_State *L, walk *order) {
    for (; order->latest + 1 < order->count; lua_pop(L, 2)) {
        lua_rawgeti(L, KEYS, order->keys[++order->latest].slot);
        lua_pushvalue(L, -1);
        if (lua_rawget(L, TABLE) != LUA_TNIL)
            return 2;
    }
    lua_pushnil(L);
    return 1;
}

/* For a loop's first step, a hole in a list, or a table or key that the iterator did not expect. */
__attribute__((noinline)) static int start_over(lua_State *L, lua_Integer length) {
    luaL_checktype(L, TABLE, LUA_TTABLE);
    lua_settop(L, KEY);
    bool is_first = lua_isnil(L, KEY);
    lua_Integer room = FEW_KEYS;
    if (is_first && lua_rawgeti(L, TABLE, 1) != LUA_TNIL) {
        room = count_keys(L);
        if (lua_rawgeti(L, TABLE, room) != LUA_TNIL) {
            lua_pushlightuserdata(L, (void *)lua_topointer(L, TABLE));
            lua_pushinteger(L, room);
            lua_copy(L, TABLE, OWN_TABLE);
            lua_copy(L, -2, WALK);
            lua_copy(L, -1, KEYS);
            lua_pushinteger(L, 1);
            lua_pushvalue(L, KEY + 1);
            return 2;
        }
    }
    walk *order = begin_walk(L, room, length);
    if (!is_first && !seek(L, order))
        bw_raise(L, "invalid key to 'next'"); /* NaN */
    return step(L, order);
}

static int next_in_order(lua_State *L) {
    const void *table = lua_topointer(L, TABLE);
    walk *order = lua_touserdata(L, WALK);
    if (order && order == table) {
        lua_Integer index = lua_tointeger(L, KEY);
        if (index < 1 || index == LUA_MAXINTEGER)
            return start_over(L, 0);
        lua_pushinteger(L, index + 1);
        if (lua_rawgeti(L, TABLE, index + 1) != LUA_TNIL)
            return 2;
        return index >= lua_tointeger(L, KEYS) ? 1 : start_over(L, index);
    }
    if (order && !lua_islightuserdata(L, WALK) && order->table == table && seek(L, order))
        return step(L, order);
    return start_over(L, 0);
}

int bw_push_pairs(lua_State *L, int table) {
    table = lua_absindex(L, table);
    for (int i = 0; i < 3; i++)
        lua_pushnil(L);
    lua_pushcclosure(L, next_in_order, 3);
    lua_pushvalue(L, table);
    lua_pushnil(L);
    return 3;
}

/* An empty table gets `next` itself, since `pairs({})` is a known way to obtain that. */
static int pairs_in_order(lua_State *L) {
    if (!lua_istable(L, TABLE) || bw_has_metamethod(L, TABLE, "__pairs"))
        return bw_continue_as_stock(L);
    lua_pushnil(L);
    return lua_next(L, TABLE) ? bw_push_pairs(L, TABLE) : bw_continue_as_stock(L);
}

void bw_open_pairs(lua_State *L, bw_serial_of *serial_of) {
    *(bw_serial_of **)lua_newuserdatauv(L, sizeof serial_of, 0) = serial_of;
    lua_setfield(L, LUA_REGISTRYINDEX, SERIAL_KEY);
    bw_wrap_stock(L, LUA_GNAME, "pairs", pairs_in_order, 0);
}
