/* Keeping a recording, and writing it as text. */
#include "host/session/replay.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

const char *const bw_pointer_actions[3] = {"down", "up", "move"};

bool bw_event_list_add(bw_event_list *list, const bw_replay_event *event) {
    if (list->count == list->capacity) {
        size_t capacity = 2 * list->capacity + 16;
        bw_replay_event *grown = realloc(list->at, capacity * sizeof *grown);
        if (!grown)
            return false;
        list->at = grown;
        list->capacity = capacity;
    }
    list->at[list->count++] = *event;
    return true;
}

void bw_replay_release(bw_replay *replay) {
    free(replay->events.at);
    bw_bytes_release(&replay->storage);
    *replay = (bw_replay){0};
}

/* For a few words and numbers. */
__attribute__((format(printf, 2, 3))) static bool put(bw_bytes *text, const char *format, ...) {
    char words[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    return bw_bytes_append(text, words, strlen(words));
}

static bool put_number(bw_bytes *text, double number) {
    char digits[32];
    for (int precision = 15; precision <= 17; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, number);
        if (strtod(digits, NULL) == number)
            break;
    }
    return put(text, " %s", digits);
}

static bool put_key(bw_bytes *text, const bw_replay_event *event) {
    bool done = put(text, "%" PRId64 " key ", event->frame);
    for (const unsigned char *at = (const unsigned char *)event->key; done && *at; at++) {
        bool is_plain = *at > ' ' && *at < 0x7F && !strchr("#%", *at) && (*at < 'A' || *at > 'Z');
        done = is_plain ? put(text, "%c", *at) : put(text, "%%%02X", *at);
    }
    return done && put(text, " %s\n", event->down ? "down" : "up");
}

static bool put_pointer(bw_bytes *text, const bw_replay_event *event) {
    return put(text, "%" PRId64 " pointer %s", event->frame, bw_pointer_actions[event->action]) &&
           put_number(text, event->x) && put_number(text, event->y) &&
           (event->button <= 1 || put(text, " %d", event->button)) && put(text, "\n");
}

static bool put_storage(bw_bytes *text, const bw_bytes *storage) {
    bool done = true;
    for (size_t at = 0, length; done && at < storage->length; at += length + 1) {
        length = strcspn(storage->at + at, "\n");
        done = put(text, "storage ") && bw_bytes_append(text, storage->at + at, length) &&
               put(text, "\n");
    }
    return done;
}

bool bw_replay_format(const bw_replay *replay, bw_bytes *text) {
    bool done = put(text, "boxwood input %d\nseed %" PRId64 "\n", BW_REPLAY_FORMAT, replay->seed) &&
                put_storage(text, &replay->storage);
    for (size_t i = 0; done && i < replay->events.count; i++) {
        const bw_replay_event *event = &replay->events.at[i];
        if (event->frame <= replay->end)
            done = event->key[0] ? put_key(text, event) : put_pointer(text, event);
    }
    return done && put(text, "%" PRId64 " end\n", replay->end);
}
