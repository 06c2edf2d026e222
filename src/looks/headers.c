/* Walks the outer structure of PNG, JPEG, font, WAV and Ogg files, which also finds those that were
 * cut short. */
#include "looks/headers.h"

#include <string.h>
#include <zlib.h>

static const char cut_short[] = "it is damaged: it ends too early";
static const char no_size[] = "it is damaged: it gives no size";
static const char no_rate[] = "it is damaged: it does not say how to play its samples";
static const char wrong_checksum[] = "it is damaged: a checksum is wrong";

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
            return wrong_checksum;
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

/* `format` is where the "fmt " chunk's data begins. Samples come in blocks of a fixed size. */
static const char *measure_wav(const bytes *in, size_t format, size_t size, boxwood_file *file) {
    enum {
        PCM = 1,
        MS_ADPCM = 2,
        FLOAT = 3,
        A_LAW = 6,
        MU_LAW = 7,
        IMA_ADPCM = 0x11,
        EXTENSIBLE = 0xFFFE
    };
    uint32_t coding = number_at(in, format, 2), channels = number_at(in, format + 2, 2);
    uint32_t rate = number_at(in, format + 4, 4), block = number_at(in, format + 12, 2);
    uint32_t bits = number_at(in, format + 14, 2);
    if (coding == EXTENSIBLE)
        coding = number_at(in, format + 24, 2);
    bool is_adpcm = (coding == MS_ADPCM || coding == IMA_ADPCM) && bits == 4;
    bool is_plain = (coding == PCM && bits % 8 == 0 && bits >= 8 && bits <= 32) ||
                    (coding == FLOAT && bits == 32) ||
                    ((coding == A_LAW || coding == MU_LAW) && bits == 8);
    if (!is_adpcm && !is_plain)
        return "its samples are of a kind that cannot be played; save it as 16-bit PCM";
    if (channels == 0 || rate == 0 || block == 0)
        return no_rate;
    file->seconds = (double)size * 8 / bits / channels / rate; /* a little over, for ADPCM */
    return NULL;
}

/* A chunk is a name, a length, and the data, padded to an even length. */
static const char *read_wav(const bytes *in, boxwood_file *file) {
    file->type = "audio/wav";
    size_t format = 0;
    for (size_t at = 12; has(in, at, 8);) {
        size_t size = number_at(in, at + 4, 4), data = at + 8;
        bool is_samples = says(in, at, "data");
        if (is_samples && size >= 0x7FFF0000) /* written to a pipe, before its length was known */
            size = in->length - data;
        if (!has(in, data, size))
            break;
        if (is_samples)
            return format ? measure_wav(in, format, size, file) : no_rate;
        if (says(in, at, "fmt ") && size >= 16)
            format = data;
        at = data + size + size % 2;
    }
    return cut_short;
}

/* Ogg's CRC-32 goes from the high bit down, unlike zlib's. The page's own counts as zeros. */
static uint32_t ogg_checksum(const uint32_t table[], const unsigned char *page, size_t size) {
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++)
        sum = sum << 8 ^ table[sum >> 24 ^ (i >= 22 && i < 26 ? 0 : page[i])];
    return sum;
}

/* A page is 27 bytes, the lengths of its segments, and those. The last says how many samples
 * there have been. Tags may follow it. */
static const char *read_ogg(const bytes *in, boxwood_file *file) {
    enum {
        HEADER = 27,
        LAST_PAGE = 4,
        OPUS_RATE = 48000
    };
    file->type = "audio/ogg";
    size_t packet = HEADER + number_at(in, HEADER - 1, 1);
    bool is_opus = says(in, packet, "OpusHead");
    if (!is_opus && !says(in, packet, "\1vorbis"))
        return has(in, packet, 8) ? "it is an Ogg file, but not of Vorbis or Opus" : cut_short;
    double rate = is_opus ? OPUS_RATE : number_at(in, packet + 12, 4);
    if (rate == 0)
        return no_rate;
    uint32_t table[256];
    for (uint32_t i = 0; i < 256; i++) {
        table[i] = i << 24;
        for (int bit = 0; bit < 8; bit++)
            table[i] = table[i] << 1 ^ (table[i] >> 31 ? 0x04C11DB7 : 0);
    }
    bool has_ended = false;
    for (size_t at = 0, size; says(in, at, "OggS"); at += size) {
        size_t segments = number_at(in, at + HEADER - 1, 1);
        size = HEADER + segments;
        for (size_t i = 0; i < segments; i++)
            size += number_at(in, at + HEADER + i, 1);
        if (!has(in, at, size))
            return cut_short;
        if (ogg_checksum(table, in->at + at, size) != number_at(in, at + 22, 4))
            return wrong_checksum;
        has_ended = in->at[at + 5] & LAST_PAGE;
        if (has_ended) /* another stream may follow */
            file->seconds += (number_at(in, at + 10, 4) * 0x1p32 + number_at(in, at + 6, 4)) / rate;
    }
    return has_ended ? NULL : cut_short;
}

bw_file_kind bw_kind_of_file(const boxwood_file *file) {
    return file->width > 0                         ? BW_IMAGE_FILE
           : strncmp(file->type, "audio/", 6) == 0 ? BW_SOUND_FILE
                                                   : BW_FONT_FILE;
}

const char *bw_wrong_kind(bw_file_kind expected) {
    return expected == BW_IMAGE_FILE   ? "it is not a PNG or JPEG image"
           : expected == BW_FONT_FILE  ? "it is not a single TrueType or OpenType font"
           : expected == BW_SOUND_FILE ? "it is not a WAV or Ogg sound"
                                       : "it is not a PNG or JPEG image, a font, or a sound";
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
    in.is_little_endian = true;
    if (says(&in, 0, "RIFF") && says(&in, 8, "WAVE"))
        return read_wav(&in, file);
    return says(&in, 0, "OggS") ? read_ogg(&in, file) : bw_wrong_kind(expected);
}
