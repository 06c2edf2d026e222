/* scene:on, off and emit. Each event has a list of handles. A list only ever grows at its end; any
 * other change makes a new one, so an event that is under way keeps the handlers that it began
 * with. A list that is out of order is sorted when its event next fires. */
#include "runtime/scene/events.h"

#include "base/sort.h"
#include "bindings/hidden_types.h"
#include "bindings/tables.h"
#include "runtime/limits/owners.h"
#include "runtime/scene/hints.h"

#define HANDLE_TYPE "Handle"

enum {
    HANDLER = 1, /* a handle's user values; the handler is nil once it is off */
    EVENT = 2,
    OFF_COUNT = 0, /* a list's keys for how many of its handles are off, and for whether it is */
    UNSORTED = -1, /* out of order */
    FEW_NAMES = 64
};

static const bw_kept lists = {"an event's name to its list of handles"};

typedef struct handle {
    double priority;
    bw_owner owner;
} handle;

const char *const bw_heard_names[] = {"hit",  "enter",  "exit",        "crush", "pointer",
                                      "drag", "update", "late_update", NULL};

static void count_handler(lua_State *L, int event, int change) {
    int heard = bw_find_name(L, event, bw_heard_names);
    if (heard >= 0)
        bw_runtime(L)->events->handler_counts[heard] += change;
}

/* Pushes the event's list, or nil, and returns its length. */
static lua_Integer push_list(lua_State *L, int event) {
    int handlers = bw_push_kept_table(L, &lists);
    lua_pushvalue(L, event);
    lua_rawget(L, handlers);
    lua_replace(L, handlers);
    return (lua_Integer)lua_rawlen(L, -1);
}

static double priority_at(lua_State *L, int list, lua_Integer position) {
    lua_rawgeti(L, list, position);
    double priority = ((const handle *)lua_touserdata(L, -1))->priority;
    lua_pop(L, 1);
    return priority;
}

static bool is_on(lua_State *L, int index) {
    bool on = lua_getiuservalue(L, index, HANDLER) != LUA_TNIL;
    lua_pop(L, 1);
    return on;
}

/* Pops the event's new list, or nil. `change` is what that does to the number of lists. */
static void set_list(lua_State *L, int event, int change) {
    bw_events *events = bw_runtime(L)->events;
    int handlers = bw_push_kept_table(L, &lists);
    lua_pushvalue(L, event);
    lua_pushvalue(L, handlers - 1);
    lua_rawset(L, handlers);
    events->name_count += change;
    if (events->name_count > events->most_names) {
        events->most_names = events->name_count;
    } else if (events->most_names > 4 * events->name_count + FEW_NAMES) { /* tables never shrink */
        bw_push_copy(L, handlers);
        bw_keep(L, &lists);
        events->most_names = events->name_count;
    }
    lua_pop(L, 2);
}

/* Gives the event a new list, in order, of the handles that are on; or none. */
static void renew_list(lua_State *L, int event) {
    size_t room = (size_t)push_list(L, event), count = 0;
    int old = lua_gettop(L);
    bw_sort_entry *entries = bw_push_scratch(L, room + room / 2, sizeof *entries);
    for (uint32_t i = 1; i <= room; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, old, i);
        if (is_on(L, -1))
            entries[count++] = (bw_sort_entry){-priority_at(L, old, i), .index = i};
    }
    bw_sort(NULL, entries, count, entries + count);
    if (count > 0)
        lua_createtable(L, (int)count, 0);
    else
        lua_pushnil(L);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, old, entries[i].index);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    set_list(L, event, count > 0 ? 0 : -1);
    lua_settop(L, old - 1);
}

int bw_scene_on(lua_State *L) {
    static const char *const known[] = {"priority", NULL};
    luaL_checktype(L, 2, LUA_TSTRING);
    luaL_checktype(L, 3, LUA_TFUNCTION);
    bw_check_options(L, 4, known);
    double priority = bw_option_number(L, 4, "priority", 0);
    handle *added = bw_push_hidden_value(L, sizeof *added, 2, HANDLE_TYPE, NULL);
    int self = lua_gettop(L);
    *added = (handle){priority, bw_running_owner(L)};
    lua_pushvalue(L, 3);
    lua_setiuservalue(L, self, HANDLER);
    lua_pushvalue(L, 2);
    lua_setiuservalue(L, self, EVENT);

    bw_hint_event(L, lua_tostring(L, 2));
    lua_Integer last = push_list(L, 2);
    if (last == 0) {
        lua_createtable(L, 1, 0);
        lua_pushvalue(L, -1);
        set_list(L, 2, 1);
    } else if (priority_at(L, -1, last) < priority) {
        lua_pushboolean(L, true);
        lua_rawseti(L, -2, UNSORTED);
    }
    lua_pushvalue(L, self);
    lua_rawseti(L, -2, last + 1);
    count_handler(L, 2, 1);
    lua_settop(L, self);
    return 1;
}

int bw_scene_off(lua_State *L) {
    if (!luaL_testudata(L, 2, HANDLE_TYPE))
        bw_raise_argument(
            L, 2, "a handle from scene:on, after, every, tween or sound:play expected, got %s",
            bw_describe(L, 2));
    if (!is_on(L, 2))
        return 0;
    lua_pushnil(L);
    lua_setiuservalue(L, 2, HANDLER);
    lua_getiuservalue(L, 2, EVENT);
    int event = lua_gettop(L);
    count_handler(L, event, -1);
    lua_Integer count = push_list(L, event);
    lua_rawgeti(L, event + 1, OFF_COUNT);
    lua_Integer off_count = lua_tointeger(L, -1) + 1;
    lua_pushinteger(L, off_count);
    lua_rawseti(L, event + 1, OFF_COUNT);
    if (off_count > count / 2)
        renew_list(L, event);
    return 0;
}

static void drop_orphans_of(lua_State *L, int event, int list) {
    bool dropped = false;
    for (lua_Integer i = 1; lua_rawgeti(L, list, i) != LUA_TNIL; i++, lua_settop(L, list)) {
        const handle *listed = lua_touserdata(L, -1);
        if (lua_getiuservalue(L, -1, HANDLER) == LUA_TNIL || !bw_is_orphaned(L, listed->owner, -1))
            continue;
        lua_pushnil(L);
        lua_setiuservalue(L, list + 1, HANDLER);
        count_handler(L, event, -1);
        dropped = true;
    }
    if (dropped)
        renew_list(L, event);
}

void bw_drop_orphaned_handlers(lua_State *L) {
    int handlers = bw_push_kept_table(L, &lists);
    for (lua_pushnil(L); lua_next(L, handlers); lua_settop(L, handlers + 1))
        drop_orphans_of(L, handlers + 1, handlers + 2);
    lua_pop(L, 1);
}

/* The arguments are all that stands above the event's name. */
static bool run_handlers(lua_State *L, int event) {
    int argument_count = lua_gettop(L) - event;
    luaL_checkstack(L, argument_count + LUA_MINSTACK, "too many arguments for an event");
    lua_Integer count = push_list(L, event);
    int list = lua_gettop(L);
    if (count > 1 && lua_rawgeti(L, list, UNSORTED) != LUA_TNIL) {
        renew_list(L, event);
        lua_settop(L, list - 1);
        count = push_list(L, event);
    }
    for (lua_Integer i = 1; i <= count; i++) {
        lua_settop(L, list);
        lua_rawgeti(L, list, i);
        if (lua_getiuservalue(L, -1, HANDLER) == LUA_TNIL)
            continue;
        for (int argument = 1; argument <= argument_count; argument++)
            lua_pushvalue(L, event + argument);
        bw_runtime(L)->events->stirred = true;
        bw_owner owner = ((const handle *)lua_touserdata(L, list + 1))->owner;
        if (bw_call_as(L, owner, argument_count, 1) && lua_isboolean(L, -1) &&
            !lua_toboolean(L, -1))
            return false;
    }
    return true;
}

bool bw_emit(lua_State *L, const char *event, int argument_count) {
    int first = lua_gettop(L) - argument_count + 1;
    lua_pushstring(L, event);
    lua_insert(L, first);
    bool completed = run_handlers(L, first);
    lua_settop(L, first - 1);
    return completed;
}

int bw_scene_emit(lua_State *L) {
    luaL_checktype(L, 2, LUA_TSTRING);
    lua_pushboolean(L, run_handlers(L, 2));
    return 1;
}

/* Each is a list of its name and its arguments, with their number at 0. */
static const bw_kept queue = {"the events that wait for the next frame"};

void bw_queue_emit(lua_State *L, const char *event, int argument_count) {
    int base = lua_gettop(L) - argument_count;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    int waiting = bw_push_kept_table(L, &queue), packed = waiting + 1;
    lua_createtable(L, argument_count + 1, 1);
    lua_pushinteger(L, argument_count);
    lua_rawseti(L, packed, 0);
    lua_pushstring(L, event);
    lua_rawseti(L, packed, 1);
    for (int i = 1; i <= argument_count; i++) {
        lua_pushvalue(L, base + i);
        lua_rawseti(L, packed, i + 1);
    }
    lua_rawseti(L, waiting, bw_runtime(L)->events->queued + 1);
    bw_runtime(L)->events->queued++;
    lua_settop(L, base);
}

void bw_emit_queued(lua_State *L) {
    lua_Integer count = bw_runtime(L)->events->queued;
    if (count == 0)
        return;
    int waiting = bw_push_kept(L, &queue), packed = waiting + 1;
    lua_pushnil(L);
    bw_keep(L, &queue);
    bw_runtime(L)->events->queued = 0;
    for (lua_Integer i = 1; i <= count; i++, lua_settop(L, waiting)) {
        lua_rawgeti(L, waiting, i);
        lua_rawgeti(L, packed, 0);
        int length = (int)lua_tointeger(L, -1) + 1;
        luaL_checkstack(L, length, "too many arguments for an event");
        for (int place = 1; place <= length; place++)
            lua_rawgeti(L, packed, place);
        run_handlers(L, packed + 2);
    }
    lua_pop(L, 1);
}
