/* Only Linux can aim a timer at one thread. */
#define _GNU_SOURCE
#include "platform/clocks.h"

#include <signal.h>
#include <time.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/syscall.h>
#endif

static double seconds_on(clockid_t which) {
    struct timespec now;
    clock_gettime(which, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double bw_now(void) {
    return seconds_on(CLOCK_MONOTONIC);
}

double bw_processor_time(void) {
#ifdef __EMSCRIPTEN__ /* a browser has no such clock */
    return bw_now();
#else
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
#endif
}

#ifdef __linux__

static void on_signal(int signal, siginfo_t *info, void *context) {
    (void)signal;
    (void)context;
    if (info->si_code != SI_TIMER)
        return;
    const bw_ticker *timer = info->si_value.sival_ptr;
    timer->on_ticks(timer->user, 1 + info->si_overrun);
}

/* The signal goes to this thread alone and is not blocked, so none is pending after a stop. */
static void make_timer(bw_ticker *timer, int signal) {
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_RESTART};
    struct sigevent event = {
        .sigev_notify = SIGEV_THREAD_ID, .sigev_signo = signal, .sigev_value.sival_ptr = timer};
    event._sigev_un._tid = (pid_t)timer->thread;
    sigset_t only;
    sigemptyset(&only);
    timer->exists = sigaddset(&only, signal) == 0 && sigaction(signal, &action, NULL) == 0 &&
                    pthread_sigmask(SIG_UNBLOCK, &only, NULL) == 0 &&
                    timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer->id) == 0;
}

static void set_interval(const bw_ticker *timer, double seconds) {
    struct timespec tick = {0, (long)(seconds * 1e9)};
    if (timer->exists)
        timer_settime(timer->id, 0, &(struct itimerspec){tick, tick}, NULL);
}

void bw_start_ticker(bw_ticker *timer, int signal, double interval) {
    long thread = syscall(SYS_gettid);
    if (!timer->exists || timer->thread != thread) {
        bw_release_ticker(timer);
        timer->thread = thread;
        make_timer(timer, signal);
    }
    set_interval(timer, interval);
}

void bw_stop_ticker(const bw_ticker *timer) {
    set_interval(timer, 0);
}

void bw_release_ticker(bw_ticker *timer) {
    if (timer->exists)
        timer_delete(timer->id);
    timer->exists = false;
}

#else

void bw_start_ticker(bw_ticker *timer, int signal, double interval) {
    (void)timer, (void)signal, (void)interval;
}

void bw_stop_ticker(const bw_ticker *timer) {
    (void)timer;
}

void bw_release_ticker(bw_ticker *timer) {
    (void)timer;
}

#endif
