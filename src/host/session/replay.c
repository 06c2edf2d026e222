/* Keeps a recording, and writes and reads its text. */
#include "host/session/replay.h"

#include "base/text.h"
#include "host/options.h"

#include <ctype.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* By bw_input_kind. */
static const char *const KIND_NAMES[] = {"key",   "pointer", "axis", "wheel",
                                         "typed", "resize",  NULL};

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

size_t bw_count_events_to(const bw_event_list *list, int64_t frame) {
    size_t count = list->count;
    while (count > 0 && list->at[count - 1].frame > frame)
        count--;
    return count;
}

bw_replay_event *bw_find_held(const bw_event_list *held, const bw_input_event *event) {
    for (size_t i = 0; i < held->count; i++) {
        const bw_input_event *known = &held->at[i].input;
        if (known->kind == event->kind &&
            (event->kind == BW_INPUT_KEY
                 ? strcmp(known->key.name, event->key.name) == 0
                 : known->axis.pad == event->axis.pad && known->axis.index == event->axis.index))
            return &held->at[i];
    }
    return NULL;
}

bool bw_note_held(bw_event_list *held, const bw_input_event *event) {
    if (!bw_is_held_input(event))
        return true;
    bw_replay_event *known = bw_find_held(held, event), noted = {0, *event};
    bool is_held = event->kind == BW_INPUT_KEY ? event->key.down : event->axis.value != 0;
    if (known)
        *known = is_held ? noted : held->at[--held->count];
    return known || !is_held || bw_event_list_add(held, &noted);
}

void bw_replay_release(bw_replay *replay) {
    free(replay->events.at);
    bw_bytes_release(&replay->storage);
    *replay = (bw_replay){0};
}

/* Writing */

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

/* A key's name is read in lower case, and typed text as it stands. */
static bool put_word(bw_bytes *text, const char *word, bool is_key) {
    bool done = true;
    for (const unsigned char *at = (const unsigned char *)word; done && *at; at++) {
        bool is_plain =
            *at > ' ' && *at < 0x7F && !strchr("#%", *at) && !(is_key && *at >= 'A' && *at <= 'Z');
        done = is_plain ? put(text, "%c", *at) : put(text, "%%%02X", *at);
    }
    return done;
}

static bool put_pointer(bw_bytes *text, const bw_input_event *event) {
    return put(text, "%s", bw_pointer_action_name(event->pointer.action)) &&
           put_number(text, event->pointer.x) && put_number(text, event->pointer.y) &&
           (event->pointer.button <= 1 || put(text, " %d", event->pointer.button));
}

static bool put_event(bw_bytes *text, const bw_input_event *event) {
    if (!put(text, "%s ", KIND_NAMES[event->kind]))
        return false;
    switch (event->kind) {
    case BW_INPUT_KEY:
        return put_word(text, event->key.name, true) &&
               put(text, event->key.down ? " down" : " up");
    case BW_INPUT_POINTER:
        return put_pointer(text, event);
    case BW_INPUT_AXIS:
        return put(text, "%s", BW_AXIS_NAMES[event->axis.index]) &&
               put_number(text, event->axis.value) &&
               (event->axis.pad == 1 || put(text, " %d", event->axis.pad));
    case BW_INPUT_WHEEL:
    case BW_INPUT_RESIZE:
        text->length--; /* a number brings its own space */
        return put_number(text, event->amount.x) && put_number(text, event->amount.y);
    case BW_INPUT_TEXT:
        return put_word(text, event->text, false);
    }
    return false;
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
    const bw_replay_event *events = replay->events.at;
    size_t count = bw_count_events_to(&replay->events, replay->end);
    int format = 1;
    for (size_t i = 0; i < count; i++)
        format = events[i].input.kind > BW_INPUT_POINTER ? 2 : format;
    bool done = put(text, "boxwood input %d\nseed %" PRId64 "\n", format, replay->seed) &&
                put_storage(text, &replay->storage);
    for (size_t i = 0; done && i < count; i++)
        done = put(text, "%" PRId64 " ", events[i].frame) && put_event(text, &events[i].input) &&
               put(text, "\n");
    return done && put(text, "%" PRId64 " end\n", replay->end);
}

/* Reading, a line at a time and a word at a time */

typedef struct parser {
    bw_replay *replay;
    bw_replay_error *error;
    char *rest;       /* of the line */
    const char *word; /* the latest taken; empty at the line's end */
    bool has_format, has_seed, has_frames, has_end;
} parser;

__attribute__((format(printf, 2, 3))) static bool fail(parser *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->error->cause, sizeof self->error->cause, format, arguments);
    va_end(arguments);
    return false;
}

static bool expected(parser *self, const char *what) {
    if (!self->word[0])
        return fail(self, "expected %s, but the line ends", what);
    char shown[41] = "";
    for (size_t i = 0; i + 1 < sizeof shown && self->word[i]; i++)
        shown[i] = (char)(self->word[i] > ' ' && self->word[i] < 0x7F ? self->word[i] : '?');
    return fail(self, "expected %s, got '%s'", what, shown);
}

/* In bytes, or 0. Text that is pasted from a web page or a chat has no-break spaces. */
static size_t blank_length(const char *at) {
    if (at[0] == '\xC2' && at[1] == '\xA0')
        return 2;
    return at[0] == ' ' || at[0] == '\t';
}

static const char *take_word(parser *self) {
    char *word = self->rest;
    while (blank_length(word) > 0)
        word += blank_length(word);
    char *end = word;
    while (*end && *end != '#' && blank_length(end) == 0)
        end++;
    self->rest = end + blank_length(end);
    *end = '\0';
    self->word = word;
    return word;
}

static bool word_is(const parser *self, const char *name) {
    return strcmp(self->word, name) == 0;
}

static bool take_line_end(parser *self) {
    return !take_word(self)[0] || expected(self, "the end of the line");
}

static bool read_format(parser *self) {
    int64_t format;
    if (!word_is(self, "boxwood") || strcmp(take_word(self), "input") != 0 ||
        !bw_parse_integer(take_word(self), &format) || format < 1)
        return fail(self, "a recording begins with the line 'boxwood input 1'");
    if (format > BW_REPLAY_FORMAT)
        return fail(self,
                    "format %" PRId64 " needs a newer Boxwood; this one reads up to format %d",
                    format, BW_REPLAY_FORMAT);
    self->has_format = true;
    return take_line_end(self);
}

static bool read_seed(parser *self) {
    if (self->has_seed)
        return fail(self, "the seed is given twice");
    self->has_seed = true;
    if (!bw_parse_integer(take_word(self), &self->replay->seed))
        return expected(self, "a whole number for the seed");
    return take_line_end(self);
}

static bool read_storage(parser *self) {
    bw_bytes *storage = &self->replay->storage;
    return (bw_bytes_append(storage, self->rest, strlen(self->rest)) &&
            bw_bytes_append(storage, "\n", 1)) ||
           fail(self, "out of memory");
}

/* The byte that %XX stands for, or 0. */
static int unescape(const char *at) {
    if (!isxdigit((unsigned char)at[1]) || !isxdigit((unsigned char)at[2]))
        return 0;
    return (int)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
}

/* `word` is zeroed, and has room for `most` bytes and a NUL. */
static bool read_word(parser *self, const char *what, char *word, size_t most, bool is_key) {
    size_t length = 0;
    for (const char *at = take_word(self); *at; at += *at == '%' ? 3 : 1) {
        int byte = (unsigned char)(is_key ? bw_lower(*at) : *at);
        if (*at == '%' && !(byte = unescape(at)))
            return expected(self, "two hexadecimal digits after %, as in %25");
        if (length == most)
            return fail(self, "%s has at most %zu bytes", what, most);
        word[length++] = (char)byte;
    }
    return length > 0 || expected(self, what);
}

static bool read_key(parser *self, bw_input_event *event) {
    if (!read_word(self, "the name of a key", event->key.name, BOXWOOD_LONGEST_KEY, true))
        return false;
    event->key.down = strcmp(take_word(self), "down") == 0;
    if (!event->key.down && !word_is(self, "up"))
        return expected(self, "'down' or 'up' after the key's name");
    return take_line_end(self);
}

static bool read_number(parser *self, const char *what, double *number) {
    const char *word = take_word(self);
    char *end;
    *number = strtod(word, &end);
    bool is_decimal = word[0] && !word[strspn(word, "0123456789+-.eE")];
    return (is_decimal && !*end && isfinite(*number)) || expected(self, what);
}

static bool read_pair(parser *self, double *x, double *y) {
    return read_number(self, "a number for x and for y", x) &&
           read_number(self, "a number for x and for y", y);
}

static bool read_pointer(parser *self, bw_input_event *event) {
    take_word(self);
    while (!word_is(self, bw_pointer_action_name(event->pointer.action)))
        if (event->pointer.action++ == BOXWOOD_POINTER_MOVE)
            return expected(self, "'down', 'up' or 'move'");
    if (!read_pair(self, &event->pointer.x, &event->pointer.y))
        return false;
    if (event->pointer.action == BOXWOOD_POINTER_MOVE)
        return take_line_end(self);
    int64_t button = 1;
    if (take_word(self)[0] &&
        (!bw_parse_integer(self->word, &button) || button < 1 || button > INT_MAX))
        return expected(self, "a button: 1 left, 2 right or 3 middle");
    event->pointer.button = (int)button;
    return take_line_end(self);
}

static bool read_axis(parser *self, bw_input_event *event) {
    static const char *const tilt = "a number from -1 to 1";
    int64_t pad = 1;
    event->axis.index = bw_axis_index(take_word(self));
    if (event->axis.index < 0)
        return expected(self, "an axis, such as left_x or right_trigger");
    if (!read_number(self, tilt, &event->axis.value) || fabs(event->axis.value) > 1)
        return expected(self, tilt);
    if (take_word(self)[0] &&
        (!bw_parse_integer(self->word, &pad) || pad < 1 || pad > BOXWOOD_MOST_PADS))
        return expected(self, "a pad from 1 to 8");
    event->axis.pad = (int)pad;
    return take_line_end(self);
}

static bool read_input(parser *self, bw_input_event *event) {
    double *x = &event->amount.x, *y = &event->amount.y;
    switch (event->kind) {
    case BW_INPUT_KEY:
        return read_key(self, event);
    case BW_INPUT_POINTER:
        return read_pointer(self, event);
    case BW_INPUT_AXIS:
        return read_axis(self, event);
    case BW_INPUT_WHEEL:
        return read_pair(self, x, y) && take_line_end(self);
    case BW_INPUT_RESIZE:
        return read_pair(self, x, y) &&
               (fmin(*x, *y) > 0 || fail(self, "a size must be above 0")) && take_line_end(self);
    case BW_INPUT_TEXT:
        return read_word(self, "the text of one line", event->text, BW_TEXT_PIECE_SIZE - 1,
                         false) &&
               (bw_is_clean_text((bw_text){event->text, strlen(event->text)}) ||
                expected(self, "valid UTF-8")) &&
               (!take_word(self)[0] || expected(self, "the end of the line; a space is %20"));
    }
    return false;
}

static bool read_event(parser *self) {
    bw_replay *replay = self->replay;
    bw_replay_event event;
    memset(&event, 0, sizeof event); /* all of the union */
    if (!bw_parse_integer(self->word, &event.frame) || event.frame < 0)
        return expected(self, "a frame number");
    if (event.frame < replay->end)
        return fail(self, "frame %" PRId64 " comes after frame %" PRId64 "; keep them in order",
                    event.frame, replay->end);
    replay->end = event.frame;
    self->has_frames = true;
    self->has_end = strcmp(take_word(self), "end") == 0;
    if (self->has_end)
        return take_line_end(self);
    while (!word_is(self, KIND_NAMES[event.input.kind]))
        if (!KIND_NAMES[++event.input.kind])
            return expected(self, "'key', 'pointer', 'axis', 'wheel', 'typed', 'resize' or 'end'");
    if (event.frame == 0 && !bw_is_held_input(&event.input))
        return fail(self, "the first frame is 1; frame 0 only says which keys are held");
    return read_input(self, &event.input) &&
           (bw_event_list_add(&replay->events, &event) || fail(self, "out of memory"));
}

static bool read_line(parser *self) {
    if (!take_word(self)[0])
        return true;
    if (!self->has_format)
        return read_format(self);
    if (self->has_end)
        return fail(self, "only comments may follow the end");
    if (!word_is(self, "seed") && !word_is(self, "storage"))
        return read_event(self);
    if (self->has_frames)
        return fail(self, "'%s' must come before the first frame", self->word);
    return word_is(self, "seed") ? read_seed(self) : read_storage(self);
}

static bool read_lines(parser *self, const bw_bytes *text) {
    for (char *at = text->at, *end = at + text->length; at < end; self->error->line++) {
        self->rest = at;
        char *stop = at + strcspn(at, "\r\n");
        if (stop < end && !*stop)
            return fail(self, "this is not text: it holds a zero byte");
        at = stop + (stop[0] == '\r' && stop[1] == '\n' ? 2 : 1);
        *stop = '\0';
        if (!read_line(self))
            return false;
    }
    if (self->has_format)
        return true;
    self->error->line = 1;
    return read_format(self);
}

bool bw_replay_parse(bw_replay *replay, const char *bytes, size_t length, bw_replay_error *error) {
    parser self = {.replay = replay, .error = error, .word = ""};
    bw_bytes text = {0};
    *replay = (bw_replay){0};
    error->line = 1;
    const char *problem = bw_bytes_decode(&text, bytes, length);
    bool done = problem ? fail(&self, "%s", problem) : read_lines(&self, &text);
    bw_bytes_release(&text);
    return done;
}
