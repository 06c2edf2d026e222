/* Gathering bytes from writers, files and other encodings. */
#include "host/bytes.h"

#include <errno.h>
#include <iconv.h>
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

static const char *convert(bw_bytes *text, const char *encoding, const char *from, size_t left) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return "this system cannot read UTF-16; save the file as UTF-8";
    const char *problem = NULL;
    do {
        char piece[PIECE_SIZE], *to = piece;
        size_t room = sizeof piece;
        if (iconv(converter, (char **)&from, &left, &to, &room) == (size_t)-1 && errno != E2BIG)
            problem = "the UTF-16 text is damaged";
        else if (!bw_bytes_append(text, piece, sizeof piece - room))
            problem = "out of memory";
    } while (left > 0 && !problem);
    iconv_close(converter);
    return problem;
}

static size_t mark_length(const char *mark, const char *bytes, size_t length) {
    size_t size = strlen(mark);
    return length >= size && memcmp(bytes, mark, size) == 0 ? size : 0;
}

const char *bw_bytes_decode(bw_bytes *text, const char *encoded, size_t length) {
    size_t little = mark_length("\xFF\xFE", encoded, length),
           big = mark_length("\xFE\xFF", encoded, length);
    if (little || (length >= 2 && encoded[0] && !encoded[1]))
        return convert(text, "UTF-16LE", encoded + little, length - little);
    if (big || (length >= 2 && !encoded[0] && encoded[1]))
        return convert(text, "UTF-16BE", encoded + big, length - big);
    size_t mark = mark_length("\xEF\xBB\xBF", encoded, length);
    return bw_bytes_append(text, encoded + mark, length - mark) ? NULL : "out of memory";
}

const char *bw_bytes_next_string(const bw_bytes *list, const char *previous) {
    size_t next = previous ? (size_t)(previous - list->at) + strlen(previous) + 1 : 0;
    return next < list->length ? list->at + next : NULL;
}

void bw_bytes_release(bw_bytes *bytes) {
    free(bytes->at);
    *bytes = (bw_bytes){0};
}
