/* Finds the functions of mods that are off. It walks what scripts can reach, breadth first and
 * without running any of their code. That takes about as long as a few garbage collections, once
 * for each mod that fails. */
#include "runtime/mods/dead_functions.h"
#include "bindings/tables.h"

#include "runtime/globals/exports.h"
#include "runtime/globals/scene_object.h"
#include "runtime/limits/limits.h"

#define SEEN_KEY "boxwood.shared_functions"     /* a table to each key's functions so far */
#define FORMER_KEY "boxwood.replaced_functions" /* a function to the one that it replaced */

enum {
    DEEPEST_WRAPPING = 6
};

/* The stack of a walk. */
enum {
    VISITED = 1,
    QUEUE,
    SEEN,
    FORMER,
    OBJECT,
    KEY,
    VALUE
};

typedef struct walk {
    lua_State *L;
    lua_Integer done, queued;
} walk;

int bw_do_nothing(lua_State *L) {
    (void)L;
    return 0;
}

static bool is_dead(lua_State *L, int index) {
    return lua_isfunction(L, index) && bw_owner_is_off(L, bw_owner_of_function(L, index));
}

static int push_entry(lua_State *L, int table, int key) {
    lua_pushvalue(L, key);
    return lua_rawget(L, table);
}

/* Pops the value. */
static void set_entry(lua_State *L, int table, int key) {
    lua_pushvalue(L, key);
    lua_insert(L, -2);
    lua_rawset(L, table);
}

static void enqueue(walk *state, int index) {
    lua_State *L = state->L;
    int type = lua_type(L, index), top = lua_gettop(L);
    index = lua_absindex(L, index);
    if ((type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TUSERDATA) &&
        (type != LUA_TUSERDATA || lua_getiuservalue(L, index, 1) != LUA_TNONE) &&
        push_entry(L, VISITED, index) == LUA_TNIL) {
        lua_pushboolean(L, true);
        set_entry(L, VISITED, index);
        lua_pushvalue(L, index);
        lua_rawseti(L, QUEUE, ++state->queued);
    }
    lua_settop(L, top);
}

static bool dequeue(walk *state) {
    lua_settop(state->L, OBJECT - 1);
    return state->done < state->queued && lua_rawgeti(state->L, QUEUE, ++state->done) != LUA_TNIL;
}

static void push_weak_table(lua_State *L, const char *key) {
    if (!luaL_getsubtable(L, LUA_REGISTRYINDEX, key))
        bw_weaken(L, "k");
}

static walk begin_at_shared(lua_State *L) {
    walk state = {.L = L};
    lua_newtable(L);
    lua_newtable(L);
    push_weak_table(L, SEEN_KEY);
    push_weak_table(L, FORMER_KEY);
    for (int own = VISITED; own <= FORMER; own++) {
        lua_pushboolean(L, true);
        set_entry(L, VISITED, own);
    }
    enqueue(&state, bw_push_shared(L));
    return state;
}

static int push_subtable(lua_State *L, int table, int key) {
    if (push_entry(L, table, key) == LUA_TNIL) {
        lua_newtable(L);
        lua_copy(L, -1, -2);
        set_entry(L, table, key);
    }
    return lua_gettop(L);
}

static void append(lua_State *L, int history, int function) {
    int top = lua_gettop(L);
    lua_Integer count = (lua_Integer)lua_rawlen(L, history);
    lua_pushvalue(L, function);
    lua_rawseti(L, history, count + 1);
    if (count > 0 && push_entry(L, FORMER, function) == LUA_TNIL) {
        lua_rawgeti(L, history, count);
        set_entry(L, FORMER, function);
    }
    lua_settop(L, top);
}

/* Whether the function on top is the one at `inner`, or holds it in an upvalue, or holds one that
 * does. */
static bool wraps(lua_State *L, int inner, int depth) {
    bool found = lua_rawequal(L, -1, inner);
    luaL_checkstack(L, 2, NULL);
    for (int i = 1; !found && depth > 0 && lua_getupvalue(L, -1, i); i++, lua_pop(L, 1))
        found = lua_isfunction(L, -1) && wraps(L, inner, depth - 1);
    return found;
}

/* Functions are noted only between the loads of mods, and several may have taken each other's place
 * since. So this adds to the history those through which the one at `outer` wraps the last in it.
 */
static bool note_wrapped(lua_State *L, int history, int outer, int depth) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_rawgeti(L, history, (lua_Integer)lua_rawlen(L, history));
    int last = lua_gettop(L), inner = last + 1;
    bool found = false;
    for (int i = 1; !found && depth > 0 && lua_getupvalue(L, outer, i); i++, lua_settop(L, last)) {
        found = lua_isfunction(L, inner) && wraps(L, last, depth - 1);
        if (!found || lua_rawequal(L, inner, last))
            continue;
        note_wrapped(L, history, inner, depth - 1);
        if (bw_owner_of_function(L, inner) != bw_owner_of_function(L, outer)) /* not its helper */
            append(L, history, inner);
    }
    lua_pop(L, 1);
    return found;
}

/* Whether the table holds that value under any key. */
static bool holds(lua_State *L, int table, int value) {
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
        if (lua_rawequal(L, -1, value))
            return true;
    return false;
}

/* Pushes the list of the functions that have stood at this key, the present one last. Those of a
 * list come, go and shift, so there one counts as replaced only if it is wrapped, or went while a
 * mod loaded. */
static int push_history(lua_State *L) {
    int history = push_subtable(L, push_subtable(L, SEEN, OBJECT), KEY), former = history + 1;
    bool is_first = lua_rawgeti(L, history, (lua_Integer)lua_rawlen(L, history)) == LUA_TNIL;
    if (!lua_rawequal(L, former, VALUE)) {
        if (!is_first && !note_wrapped(L, history, VALUE, DEEPEST_WRAPPING) &&
            lua_isinteger(L, KEY) && (!bw_limits_of(L)->is_loading || holds(L, OBJECT, former))) {
            lua_newtable(L);
            lua_copy(L, -1, history);
            set_entry(L, history - 1, KEY);
        }
        append(L, history, VALUE);
    }
    lua_settop(L, history);
    return history;
}

/* Pushes the nearest function still alive that the one at `index` replaced, or else nil. */
static bool push_former(lua_State *L, int index) {
    lua_pushvalue(L, index);
    for (int step = 0; step < BW_MOST_OWNERS && is_dead(L, -1); step++)
        lua_rawget(L, FORMER);
    if (is_dead(L, -1)) { /* they took turns at replacing each other */
        lua_pop(L, 1);
        lua_pushnil(L);
    }
    return !lua_isnil(L, -1);
}

/* Whether the value on top needs a stand-in, which it then pushes. */
static bool push_stand_in(walk *state) {
    lua_State *L = state->L;
    if (!is_dead(L, -1)) {
        enqueue(state, -1);
        return false;
    }
    if (!push_former(L, -1))
        lua_pushcfunction(L, bw_do_nothing);
    return true;
}

/* A list of functions closes up, or ipairs would stop at the gap. */
static void drop_from_list(lua_State *L, int list) {
    lua_Integer kept = 0, count = 0;
    for (; lua_rawgeti(L, list, count + 1) != LUA_TNIL; count++, lua_settop(L, list))
        if (!is_dead(L, -1))
            lua_rawseti(L, list, ++kept);
    for (lua_settop(L, list); count > kept; count--) {
        lua_pushnil(L);
        lua_rawseti(L, list, count);
    }
}

/* Where a dead function has none to give way to, it is taken out if `drops`, and else left. */
static void visit_open_table(walk *state, bool drops) {
    lua_State *L = state->L;
    for (lua_pushnil(L); lua_next(L, OBJECT); lua_settop(L, KEY)) {
        if (lua_istable(L, VALUE))
            enqueue(state, VALUE);
        if (!lua_isfunction(L, VALUE))
            continue;
        int history = push_history(L);
        drop_from_list(L, history);
        bool has_former = lua_rawgeti(L, history, (lua_Integer)lua_rawlen(L, history)) != LUA_TNIL;
        if (is_dead(L, VALUE) && has_former)
            set_entry(L, OBJECT, KEY);
    }
    if (lua_getmetatable(L, OBJECT))
        enqueue(state, -1);
    lua_settop(L, OBJECT);
    if (!drops)
        return;
    drop_from_list(L, OBJECT);
    for (lua_pushnil(L); lua_next(L, OBJECT); lua_settop(L, KEY)) {
        if (is_dead(L, VALUE)) {
            lua_pushnil(L);
            set_entry(L, OBJECT, KEY);
        }
    }
}

static void visit_table(walk *state) {
    lua_State *L = state->L;
    for (lua_pushnil(L); lua_next(L, OBJECT); lua_settop(L, KEY)) {
        if (is_dead(L, KEY)) {
            lua_pushnil(L);
            set_entry(L, OBJECT, KEY);
            continue;
        }
        enqueue(state, KEY);
        if (push_stand_in(state))
            set_entry(L, OBJECT, KEY);
    }
    if (lua_getmetatable(L, OBJECT))
        enqueue(state, -1);
}

static void visit(walk *state) {
    lua_State *L = state->L;
    if (lua_istable(L, OBJECT)) {
        visit_table(state);
    } else if (lua_isfunction(L, OBJECT)) {
        for (int i = 1; lua_getupvalue(L, OBJECT, i); i++, lua_settop(L, OBJECT))
            if (push_stand_in(state))
                lua_setupvalue(L, OBJECT, i);
    } else {
        for (int i = 1; lua_getiuservalue(L, OBJECT, i) != LUA_TNONE; i++, lua_settop(L, OBJECT))
            if (push_stand_in(state))
                lua_setiuservalue(L, OBJECT, i);
    }
}

static int walk_shared(lua_State *L) {
    walk state = begin_at_shared(L);
    while (dequeue(&state))
        visit_open_table(&state, true);
    for (enqueue(&state, bw_push_exports(L)); dequeue(&state);)
        visit_open_table(&state, false);
    return 0;
}

static int walk_everything(lua_State *L) {
    walk state = begin_at_shared(L);
    enqueue(&state, LUA_REGISTRYINDEX);
    while (dequeue(&state))
        visit(&state);
    return 0;
}

/* If memory runs out, the rest stays as it is, and nobody is to blame for what the walk took. */
static void try_walk(lua_State *L, lua_CFunction walker) {
    bw_limits *limits = bw_limits_of(L);
    size_t refused_size = limits->refused_size;
    lua_pushcfunction(L, walker);
    if (lua_pcall(L, 0, 0, 0) != LUA_OK)
        lua_pop(L, 1);
    limits->refused_size = refused_size;
}

void bw_note_shared_functions(lua_State *L) {
    try_walk(L, walk_shared);
}

void bw_replace_dead_functions(lua_State *L) {
    try_walk(L, walk_shared);
    try_walk(L, walk_everything);
}
