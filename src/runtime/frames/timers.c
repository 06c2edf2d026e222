/* Timers wait in a binary heap, so a frame pays only for those that fire. Each firing is reckoned
 * from the timer's start, so rounding to whole frames never adds up. */
#include "bindings/hidden_types.h"
#include "runtime/frames/frames.h"
#include "runtime/scene/events.h"

#include <math.h>

#define TIMER_TYPE "Timer"

/* Its user value is the function, or nil once it has stopped. */
typedef struct bw_timer {
    double start, period; /* in ticks */
    double round;         /* the firing that comes next, counted from 1 */
    size_t place;         /* in the heap */
    bw_time_kind time;
    bw_owner owner;
    bool repeats, running;
} bw_timer;

static const bw_kept running = {"a running timer's address to its userdata"};

double bw_tick_after(double start, double ticks) {
    return start + bw_max(ceil(ticks - BW_TICK_ROUNDING), 1);
}

static double next_due(const bw_timer *timer) {
    return bw_tick_after(timer->start, timer->round * timer->period);
}

static bool is_before(const bw_alarm *a, const bw_alarm *b) {
    return a->due != b->due ? a->due < b->due : a->serial < b->serial;
}

static void put(bw_timers *timers, size_t place, bw_alarm alarm) {
    timers->heap[place] = alarm;
    alarm.timer->place = place;
}

/* Fills the hole at `place` with the alarm, moving it up or down to where it belongs. */
static void settle(bw_timers *timers, size_t place, bw_alarm alarm) {
    const bw_alarm *heap = timers->heap;
    for (; place > 0 && is_before(&alarm, &heap[(place - 1) / 2]); place = (place - 1) / 2)
        put(timers, place, heap[(place - 1) / 2]);
    for (size_t child; (child = 2 * place + 1) < timers->count; place = child) {
        child += child + 1 < timers->count && is_before(&heap[child + 1], &heap[child]);
        if (!is_before(&heap[child], &alarm))
            break;
        put(timers, place, heap[child]);
    }
    put(timers, place, alarm);
}

/* Pops the value that keeps a running timer alive. */
static void anchor(lua_State *L, const bw_timer *timer) {
    bw_push_kept_table(L, &running);
    lua_insert(L, -2);
    lua_rawsetp(L, -2, timer);
    lua_pop(L, 1);
}

double bw_check_ticks(lua_State *L, int arg) {
    double seconds = bw_check_finite(L, arg);
    if (seconds < 0)
        bw_raise_argument(L, arg, "time must not be negative, got %f", seconds);
    return seconds * BOXWOOD_FRAMES_PER_SECOND;
}

static int start_timer(lua_State *L, bool repeats) {
    bw_frames *frames = bw_frames_of(L);
    double period = bw_max(bw_check_ticks(L, 2), 1);
    luaL_checktype(L, 3, LUA_TFUNCTION);
    /* Anything but a table is ignored there, as released scripts may pass it by chance. */
    bool is_real = lua_istable(L, 4) &&
                   bw_check_options(L, 4, (const char *const[]){"real", NULL}) &&
                   bw_option_boolean(L, 4, "real", false);
    bw_time_kind time = is_real ? BW_REAL_TIME : BW_SCENE_TIME;
    bw_timers *timers = &frames->timers[time];
    bw_timer *timer = bw_push_hidden_value(L, sizeof *timer, 1, TIMER_TYPE, NULL);
    *timer = (bw_timer){.start = frames->ticks[time],
                        .period = period,
                        .time = time,
                        .round = 1,
                        .owner = bw_running_owner(L),
                        .repeats = repeats,
                        .running = true};
    lua_pushvalue(L, 3);
    lua_setiuservalue(L, -2, 1);
    BW_MUST_RESERVE(L, &bw_runtime(L)->context, timers->heap, timers->capacity, timers->count + 1);
    lua_pushvalue(L, -1);
    anchor(L, timer);
    settle(timers, timers->count++, (bw_alarm){next_due(timer), ++frames->last_timer, timer});
    return 1;
}

int bw_scene_after(lua_State *L) {
    return start_timer(L, false);
}

int bw_scene_every(lua_State *L) {
    return start_timer(L, true);
}

bool bw_stop_timer(lua_State *L, int index) {
    bw_timer *timer = luaL_testudata(L, index, TIMER_TYPE);
    if (!timer || !timer->running)
        return timer != NULL;
    bw_timers *timers = &bw_frames_of(L)->timers[timer->time];
    timer->running = false;
    if (timer->place < --timers->count)
        settle(timers, timer->place, timers->heap[timers->count]);
    lua_pushnil(L);
    lua_setiuservalue(L, index, 1);
    lua_pushnil(L);
    anchor(L, timer);
    return true;
}

void bw_drop_orphaned_timers(lua_State *L) {
    int anchors = bw_push_kept_table(L, &running), self = anchors + 2;
    for (lua_pushnil(L); lua_next(L, anchors); lua_settop(L, self - 1)) {
        const bw_timer *timer = lua_touserdata(L, self);
        lua_getiuservalue(L, self, 1);
        if (bw_is_orphaned(L, timer->owner, -1))
            bw_stop_timer(L, self);
    }
    lua_pop(L, 1);
}

/* The heap is put in order before the call, which may start and stop timers, or fail. */
static void fire_first(lua_State *L, bw_timers *timers) {
    bw_alarm alarm = timers->heap[0];
    int anchors = bw_push_kept_table(L, &running), self = anchors + 1;
    lua_rawgetp(L, anchors, alarm.timer);
    lua_getiuservalue(L, self, 1);
    if (alarm.timer->repeats) {
        alarm.timer->round++;
        alarm.due = next_due(alarm.timer);
        settle(timers, 0, alarm);
    } else {
        bw_stop_timer(L, self);
    }
    bw_call_as(L, alarm.timer->owner, 0, 0);
    lua_settop(L, anchors - 1);
}

/* The heap whose first timer is the most overdue, or NULL if none is due. */
static bw_timers *find_due(bw_frames *frames) {
    bw_timers *found = NULL;
    bw_alarm earliest = {BW_TICK_ROUNDING, UINT64_MAX, NULL};
    for (int time = 0; time < BW_TIME_KINDS; time++) {
        bw_timers *timers = &frames->timers[time];
        if (timers->count == 0)
            continue;
        bw_alarm first = timers->heap[0];
        first.due -= frames->ticks[time];
        if (is_before(&first, &earliest)) {
            earliest = first;
            found = timers;
        }
    }
    return found;
}

void bw_fire_timers(lua_State *L) {
    for (bw_timers *timers; (timers = find_due(bw_frames_of(L)));) {
        bw_runtime(L)->events->stirred = true;
        fire_first(L, timers);
    }
}
