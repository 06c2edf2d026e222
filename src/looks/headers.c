/* Walks the outer structure of PNG, JPEG and font files, which also finds those that were cut
 * short. */
#include "looks/headers.h"

#include <string.h>
#include <zlib.h>

static const char cut_short[] = "it is damaged: it ends too early";
static const char no_size[] = "it is damaged: it gives no size";

typedef struct bytes {
    const unsigned char *at;
    size_t length;
    bool is_little_endian;
} bytes;

static bool has(const bytes *in, size_t offset, size_t size) {
    return offset <= in->length && size <= in->length - offset;
}

/* 0 past the end. */
static uint32_t number_at(const bytes *in, size_t offset, size_t size) {
    uint32_t number = 0;
    for (size_t i = 0; i < size && has(in, offset, size); i++)
        number = number << 8 | in->at[offset + (in->is_little_endian ? size - 1 - i : i)];
    return number;
}

static bool says(const bytes *in, size_t offset, const char *word) {
    return has(in, offset, strlen(word)) && memcmp(in->at + offset, word, strlen(word)) == 0;
}

/* A chunk is a length, a name, the data, and a checksum of those last two. */
static const char *read_png(const bytes *in, boxwood_file *file) {
    uint32_t width = number_at(in, 16, 4), height = number_at(in, 20, 4);
    if (!says(in, 12, "IHDR") || width == 0 || height == 0 || (width | height) > INT32_MAX)
        return no_size;
    file->type = "image/png";
    file->width = (int)width;
    file->height = (int)height;
    if (width > BOXWOOD_LARGEST_IMAGE || height > BOXWOOD_LARGEST_IMAGE)
        return NULL; /* the caller refuses it for that */
    bool has_pixels = false;
    for (size_t at = 8; !says(in, at + 4, "IEND");) {
        size_t size = number_at(in, at, 4);
        if (!has(in, at, 12) || !has(in, at + 12, size))
            return cut_short;
        bool is_needed = in->at[at + 4] <= 'Z';
        if (is_needed && crc32_z(0, in->at + at + 4, size + 4) != number_at(in, at + 8 + size, 4))
            return "it is damaged: a checksum is wrong";
        has_pixels |= says(in, at + 4, "IDAT");
        at += 12 + size;
    }
    return has_pixels ? NULL : "it is damaged: it has no pixels";
}

/* Exif is a TIFF directory of 12-byte entries. */
static int find_orientation(bytes tiff) {
    enum {
        ORIENTATION_TAG = 0x112
    };
    tiff.is_little_endian = says(&tiff, 0, "II");
    size_t directory = number_at(&tiff, 4, 4), count = number_at(&tiff, directory, 2);
    for (size_t entry = directory + 2; count-- > 0 && has(&tiff, entry, 12); entry += 12) {
        uint32_t value = number_at(&tiff, entry + 8, 2);
        if (number_at(&tiff, entry, 2) == ORIENTATION_TAG && value >= 1 && value <= 8)
            return (int)value;
    }
    return 1;
}

static bool starts_frame(unsigned marker) {
    return (marker & 0xF0) == 0xC0 && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
}

/* A segment is 0xFF, a marker, and a length that counts itself. */
static const char *read_jpeg(const bytes *in, boxwood_file *file) {
    enum {
        SCAN = 0xFFDA,
        END = 0xFFD9,
        EXIF = 0xE1,
        FIRST_SIDEWAYS = 5
    };
    int sides[2] = {0, 0};
    size_t at = 2;
    for (; number_at(in, at, 2) != SCAN; at++) {
        if (!has(in, at, 4))
            return cut_short;
        unsigned marker = in->at[at + 1];
        if (in->at[at] != 0xFF || marker == 0xFF) /* padding */
            continue;
        size_t size = number_at(in, at + 2, 2);
        if (!has(in, at + 2, size))
            return cut_short;
        for (size_t i = 0; i < 2 && starts_frame(marker); i++)
            sides[i] = (int)number_at(in, at + 5 + 2 * i, 2);
        if (marker == EXIF && size > 8 && says(in, at + 4, "Exif"))
            file->orientation = find_orientation((bytes){in->at + at + 10, size - 8, false});
        at += size + 1;
    }
    bool is_sideways = file->orientation >= FIRST_SIDEWAYS;
    file->type = "image/jpeg";
    file->width = sides[!is_sideways];
    file->height = sides[is_sideways];
    if (file->width == 0 || file->height == 0)
        return no_size;
    for (size_t end = in->length - 2; end > at; end--)
        if (number_at(in, end, 2) == END)
            return NULL;
    return cut_short;
}

/* The directory has 16 bytes for each table: its name, checksum, offset and length. Many fonts that
 * work have wrong checksums, so it is the tables' fixed numbers that must be right. */
static const char *read_font(const bytes *in, boxwood_file *file) {
    enum {
        HEAD_MAGIC = 0x5F0F3CF5
    };
    file->type = says(in, 0, "OTTO") ? "font/otf" : "font/ttf";
    bool has_head = false, has_characters = false, has_glyphs = false;
    for (size_t entry = 12, count = number_at(in, 4, 2); count > 0; count--, entry += 16) {
        size_t table = number_at(in, entry + 8, 4);
        if (!has(in, entry, 16) || !has(in, table, number_at(in, entry + 12, 4)))
            return cut_short;
        has_head |= says(in, entry, "head") && number_at(in, table + 12, 4) == HEAD_MAGIC;
        has_characters |= says(in, entry, "cmap") && number_at(in, table + 2, 2) > 0;
        has_glyphs |= says(in, entry, "maxp") && number_at(in, table + 4, 2) > 0;
    }
    return has_head && has_characters && has_glyphs
               ? NULL
               : "it is damaged: a table that fonts need is missing or spoilt";
}

const char *bw_wrong_kind(bw_file_kind expected) {
    return expected == BW_IMAGE_FILE  ? "it is not a PNG or JPEG image"
           : expected == BW_FONT_FILE ? "it is not a single TrueType or OpenType font"
                                      : "it is not a PNG or JPEG image, or a font";
}

const char *bw_read_header(boxwood_file *file, bw_file_kind expected) {
    bytes in = {file->bytes, file->length, false};
    file->orientation = 1;
    if (says(&in, 0, "\x89PNG\r\n\x1A\n"))
        return read_png(&in, file);
    if (says(&in, 0, "\xFF\xD8\xFF"))
        return read_jpeg(&in, file);
    if (number_at(&in, 0, 4) == 0x10000 || says(&in, 0, "OTTO") || says(&in, 0, "true"))
        return read_font(&in, file);
    return bw_wrong_kind(expected);
}
