/* Gathering bytes from writers, files and other encodings. */
#include "host/bytes.h"

#include "platform/encoding.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    PIECE_SIZE = 16384
};

bool bw_bytes_append(void *user, const char *bytes, size_t length) {
    bw_bytes *self = user;
    if (length >= self->capacity - self->length) {
        size_t capacity = 2 * self->capacity + length + 1;
        char *grown = realloc(self->at, capacity);
        if (!grown)
            return false;
        self->at = grown;
        self->capacity = capacity;
    }
    if (length > 0)
        memcpy(self->at + self->length, bytes, length);
    self->length += length;
    self->at[self->length] = '\0';
    return true;
}

int bw_bytes_read(bw_bytes *bytes, FILE *stream) {
    char piece[PIECE_SIZE];
    for (size_t count = sizeof piece; count == sizeof piece;) {
        count = fread(piece, 1, sizeof piece, stream);
        if (ferror(stream))
            return errno;
        if (!bw_bytes_append(bytes, piece, count))
            return ENOMEM;
    }
    return 0;
}

int bw_bytes_read_file(bw_bytes *bytes, const char *path) {
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return errno;
    int error = bw_bytes_read(bytes, stream);
    fclose(stream);
    return error;
}

const char *bw_bytes_decode(bw_bytes *text, const char *encoded, size_t length) {
    bw_text file = {encoded, length};
    char *room = malloc(bw_room_to_decode(file, NULL));
    int error = room ? bw_decode_text(&file, NULL, room) : ENOMEM;
    if (!error && !bw_bytes_append(text, file.bytes, file.length))
        error = ENOMEM;
    free(room);
    if (error == EILSEQ)
        return "the UTF-16 text is damaged";
    return error == ENOMEM ? "out of memory" : error ? BW_CANNOT_DECODE : NULL;
}

const char *bw_bytes_next_string(const bw_bytes *list, const char *previous) {
    size_t next = previous ? (size_t)(previous - list->at) + strlen(previous) + 1 : 0;
    return next < list->length ? list->at + next : NULL;
}

bool bw_bytes_add_string_once(bw_bytes *list, const char *string) {
    for (const char *known = NULL; (known = bw_bytes_next_string(list, known));)
        if (strcmp(known, string) == 0)
            return false;
    return bw_bytes_append(list, string, strlen(string) + 1);
}

void bw_bytes_release(bw_bytes *bytes) {
    free(bytes->at);
    *bytes = (bw_bytes){0};
}
