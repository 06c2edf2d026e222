/* Runs scene.lua with its mods on two threads at once, then prints what each printed. With any
 * argument, both use the timer signal. */
#define _POSIX_C_SOURCE 200809L
#include "boxwood.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

enum {
    PLAYERS = 2,
    FRAMES = 100
};

typedef struct player {
    pthread_t thread;
    const char *name;
    int timer_signal;
    FILE *log;
} player;

static bool write_log(void *user, const char *bytes, size_t length) {
    return fwrite(bytes, 1, length, user) == length;
}

static void log_mod(void *user, const char *mod, boxwood_status status, const char *report) {
    (void)report;
    fprintf(user, "mod %s: status %d\n", mod, status);
}

static void *play(void *user) {
    static const char saved[] = "{\"format\": 1, \"entities\": []}";
    player *self = user;
    boxwood_options options = BOXWOOD_OPTIONS_INIT;
    options.user = self->log;
    options.print = write_log;
    options.mod_failed = log_mod;
    options.args = &self->name;
    options.arg_count = 1;
    options.time_limit = 0.2;
    options.timer_signal = self->timer_signal;
    boxwood_runtime *reader = boxwood_create(&options), *runtime = boxwood_create(&options);
    bool failed = boxwood_load_text(reader, "saved.json", saved, strlen(saved)) ||
                  boxwood_load_file(runtime, "scene.lua") ||
                  boxwood_load_mods(runtime, (const char *[]){"mods", NULL}, NULL) ||
                  boxwood_start(runtime);
    const boxwood_drawing *drawing;
    for (int frame = 0; frame < FRAMES && !failed; frame++)
        failed = boxwood_run_frame(runtime) || boxwood_draw(runtime, &drawing);
    if (failed)
        fprintf(self->log, "%s%s\n", boxwood_error(reader), boxwood_error(runtime));
    boxwood_destroy(reader);
    boxwood_destroy(runtime);
    return NULL;
}

int main(int argc, char **argv) {
    (void)argv;
    player players[PLAYERS] = {{.name = "1"}, {.name = "2"}};
    for (player *at = players; at < players + PLAYERS; at++) {
        at->timer_signal = argc > 1 ? SIGRTMIN : 0;
        at->log = tmpfile();
        if (!at->log || pthread_create(&at->thread, NULL, play, at) != 0)
            return 1;
    }
    for (player *at = players; at < players + PLAYERS; at++) {
        pthread_join(at->thread, NULL);
        fseek(at->log, 0, SEEK_SET);
        for (int byte; (byte = getc(at->log)) != EOF;)
            putchar(byte);
        fclose(at->log);
    }
    return 0;
}
