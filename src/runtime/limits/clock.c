/* Measures the thread's processor time, so that waiting for a pipe or a busy machine is nobody's
 * fault. A timer signal counts the ticks if the embedder allows one, or else they are polled. */
#define _GNU_SOURCE
#include "runtime/state.h"

#include <math.h>
#include <time.h>

#ifdef __linux__
#include <sys/syscall.h>
#include <unistd.h>
#endif

#define DEFAULT_LIMIT 10.0
#define SHORTEST_TICK 0.004
#define LONGEST_TICK 0.05

enum {
    TICKS_PER_CALL = 16,
    MOST_TICKS = 1 << 29
};

void bw_init_clock(bw_clock *clock, double limit) {
    clock->limit = limit = limit > 0 ? limit : DEFAULT_LIMIT;
    clock->tick_seconds = bw_min(bw_max(limit / TICKS_PER_CALL, SHORTEST_TICK), LONGEST_TICK);
    /* One more, as a call may begin just before a tick. */
    clock->ticks_per_call = (int32_t)bw_min(ceil(limit / clock->tick_seconds) + 1, MOST_TICKS);
    clock->ticks_per_second = (int32_t)ceil(1 / clock->tick_seconds);
}

static double seconds_on(clockid_t which) {
    struct timespec now;
    clock_gettime(which, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* Reading processor time is a system call, so it waits until a tick could have passed. */
int32_t bw_read_clock(bw_clock *clock) {
    if (clock->has_timer)
        return clock->ticks;
    double now = seconds_on(CLOCK_MONOTONIC);
    if (now - clock->polled_at >= clock->tick_seconds) {
        double used = seconds_on(CLOCK_THREAD_CPUTIME_ID);
        clock->polled_at = now;
        clock->started_at = clock->started_at > 0 ? clock->started_at : used;
        clock->ticks =
            (int32_t)bw_min((used - clock->started_at) / clock->tick_seconds, MOST_TICKS);
    }
    return clock->ticks;
}

#ifdef __linux__

static void on_tick(int signal, siginfo_t *info, void *context) {
    (void)signal;
    (void)context;
    if (info->si_code != SI_TIMER)
        return;
    boxwood_runtime *runtime = info->si_value.sival_ptr;
    bw_limits *limits = &runtime->limits;
    if (limits->clock.ticks < MOST_TICKS)
        limits->clock.ticks += 1 + info->si_overrun;
    int32_t late = limits->clock.ticks - limits->call.deadline;
    if (late >= -1)
        bw_arm_hook(limits);
    if (late >= limits->clock.ticks_per_second && runtime->options.stuck && !limits->told_stuck) {
        limits->told_stuck = true;
        /* A mod answers for the scene's functions that it calls. */
        bw_owner culprit = limits->charged ? limits->charged : limits->call.owner;
        runtime->options.stuck(runtime->options.user, limits->owners[culprit].name);
    }
}

/* The signal goes to this thread alone and is not blocked, so none is pending after a stop. */
static bool make_timer(boxwood_runtime *runtime) {
    bw_clock *clock = &runtime->limits.clock;
    int signal = runtime->options.timer_signal;
    long thread = syscall(SYS_gettid);
    if (clock->has_timer && clock->timer_thread == thread)
        return true;
    bw_release_clock(clock);
    struct sigaction action = {.sa_sigaction = on_tick, .sa_flags = SA_SIGINFO | SA_RESTART};
    struct sigevent event = {
        .sigev_notify = SIGEV_THREAD_ID, .sigev_signo = signal, .sigev_value.sival_ptr = runtime};
    event._sigev_un._tid = (pid_t)thread;
    sigset_t only;
    sigemptyset(&only);
    clock->timer_thread = thread;
    clock->has_timer = sigaddset(&only, signal) == 0 && sigaction(signal, &action, NULL) == 0 &&
                       pthread_sigmask(SIG_UNBLOCK, &only, NULL) == 0 &&
                       timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &clock->timer) == 0;
    return clock->has_timer;
}

static void set_timer(const bw_clock *clock, double seconds) {
    struct timespec tick = {0, (long)(seconds * 1e9)};
    timer_settime(clock->timer, 0, &(struct itimerspec){tick, tick}, NULL);
}

void bw_release_clock(bw_clock *clock) {
    if (clock->has_timer)
        timer_delete(clock->timer);
    clock->has_timer = false;
}

#else

#define make_timer(runtime) false
#define set_timer(clock, seconds) (void)0

void bw_release_clock(bw_clock *clock) {
    (void)clock;
}

#endif

void bw_start_clock(boxwood_runtime *runtime) {
    bw_clock *clock = &runtime->limits.clock;
    clock->ticks = 0;
    clock->polled_at = clock->started_at = 0;
    if (runtime->options.timer_signal && make_timer(runtime))
        set_timer(clock, clock->tick_seconds);
}

void bw_stop_clock(boxwood_runtime *runtime) {
    if (runtime->limits.clock.has_timer)
        set_timer(&runtime->limits.clock, 0);
}
