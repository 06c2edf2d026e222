/* Decodes a layer's data. It is unpacked a little at a time, and the writer refuses the first tile
 * too many, so a small file cannot expand to any size. */
#define ZLIB_CONST
#include "bindings/hidden_types.h"
#include "formats/levels/cells.h"

#include <string.h>
#include <zlib.h>
#include <zstd.h>

enum {
    GID_BYTES = 4,
    BUFFER_SIZE = 1 << 14,
    ZLIB_OR_GZIP = MAX_WBITS + 32,
    LARGEST_ZSTD_WINDOW_LOG = 27
};

static bool is_space(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

static _Noreturn void refuse_tile(const bw_cell_writer *writer) {
    bw_raise(writer->L, "tile %I is not a whole number from 0 to 4294967295",
             (lua_Integer)writer->written + 1);
}

static void decode_list(bw_cell_writer *writer, int list) {
    lua_State *L = writer->L;
    for (lua_Integer i = 1; lua_rawgeti(L, list, i) != LUA_TNIL; i++, lua_pop(L, 1)) {
        int is_whole;
        lua_Integer gid = lua_tointegerx(L, -1, &is_whole);
        if (!is_whole || gid < INT32_MIN || gid > UINT32_MAX) /* some tools write them signed */
            refuse_tile(writer);
        bw_write_cell(writer, (uint32_t)gid);
    }
}

/* The text ends in a NUL, as every Lua string does. */
static void decode_csv(bw_cell_writer *writer, const char *text, const char *end) {
    for (;; text += *text == ',') {
        while (*text <= ' ' && is_space(*text))
            text++;
        if (text == end)
            return;
        const char *start = text;
        uint64_t gid = 0;
        for (; *text >= '0' && *text <= '9' && gid <= UINT32_MAX; text++)
            gid = gid * 10 + (*text - '0');
        if (text == start || gid > UINT32_MAX || !(*text == ',' || is_space(*text) || text == end))
            refuse_tile(writer);
        bw_write_cell(writer, (uint32_t)gid);
        while (*text != ',' && is_space(*text))
            text++;
    }
}

/* Pushes the bytes. */
static const uint8_t *decode_base64(lua_State *L, const char *text, size_t *length) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t values[UINT8_MAX + 1] = {0}; /* one more than the digit's value */
    for (int i = 0; digits[i]; i++)
        values[(uint8_t)digits[i]] = i + 1;
    uint8_t *bytes = bw_push_scratch(L, *length / 4 + 1, 3);
    size_t count = 0;
    for (size_t i = 0, bits = 0, held = 0; i < *length; i++) {
        if (is_space(text[i]) || text[i] == '=')
            continue;
        if (!values[(uint8_t)text[i]])
            bw_raise(L, "the data is not valid base64");
        held = held << 6 | (values[(uint8_t)text[i]] - 1U);
        bits += 6;
        if (bits >= 8) {
            bits -= 8;
            bytes[count++] = (uint8_t)(held >> bits);
        }
    }
    *length = count;
    return bytes;
}

/* Returns how many bytes at the end are too few for a tile. */
static size_t write_gids(bw_cell_writer *writer, const uint8_t *bytes, size_t length) {
    for (; length >= GID_BYTES; length -= GID_BYTES, bytes += GID_BYTES)
        bw_write_cell(writer, bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24);
    return length;
}

typedef struct unpacker {
    z_stream zlib;
    ZSTD_DStream *zstd;
    uint8_t buffer[BUFFER_SIZE];
    size_t held; /* bytes of an unfinished tile, at the buffer's start */
} unpacker;

static int close_unpacker(lua_State *L) {
    unpacker *stream = lua_touserdata(L, 1);
    inflateEnd(&stream->zlib);
    ZSTD_freeDStream(stream->zstd);
    stream->zstd = NULL;
    return 0;
}

static unpacker *push_unpacker(lua_State *L) {
    static const luaL_Reg metamethods[] = {{"__close", close_unpacker}, {NULL, NULL}};
    unpacker *stream = bw_push_hidden_value(L, sizeof *stream, 0, "boxwood.unpacker", metamethods);
    lua_toclose(L, -1);
    return stream;
}

static void drain(bw_cell_writer *writer, unpacker *stream, size_t filled) {
    stream->held = write_gids(writer, stream->buffer, filled);
    memmove(stream->buffer, stream->buffer + filled - stream->held, stream->held);
}

static size_t unpack_zlib(bw_cell_writer *writer, const uint8_t *bytes, size_t length) {
    unpacker *stream = push_unpacker(writer->L);
    z_stream *zlib = &stream->zlib;
    zlib->next_in = bytes;
    zlib->avail_in = (uInt)length;
    int result = inflateInit2(zlib, ZLIB_OR_GZIP);
    while (result == Z_OK) {
        zlib->next_out = stream->buffer + stream->held;
        zlib->avail_out = BUFFER_SIZE - stream->held;
        result = inflate(zlib, Z_NO_FLUSH);
        drain(writer, stream, BUFFER_SIZE - zlib->avail_out);
    }
    if (result == Z_BUF_ERROR)
        bw_raise(writer->L, "the compressed data is truncated");
    if (result != Z_STREAM_END)
        bw_raise(writer->L, "the compressed data is damaged: %s",
                 zlib->msg ? zlib->msg : zError(result));
    return stream->held;
}

static size_t unpack_zstd(bw_cell_writer *writer, const uint8_t *bytes, size_t length) {
    unpacker *stream = push_unpacker(writer->L);
    stream->zstd = ZSTD_createDStream();
    bw_check_status(writer->L, stream->zstd ? BW_OK : BW_NO_MEMORY);
    ZSTD_DCtx_setParameter(stream->zstd, ZSTD_d_windowLogMax, LARGEST_ZSTD_WINDOW_LOG);
    ZSTD_inBuffer input = {bytes, length, 0};
    for (;;) {
        ZSTD_outBuffer output = {stream->buffer, BUFFER_SIZE, stream->held};
        size_t result = ZSTD_decompressStream(stream->zstd, &output, &input);
        if (ZSTD_isError(result))
            bw_raise(writer->L, "the compressed data is damaged: %s", ZSTD_getErrorName(result));
        drain(writer, stream, output.pos);
        if (result == 0)
            return stream->held;
        if (input.pos == length && output.pos < BUFFER_SIZE)
            bw_raise(writer->L, "the compressed data is truncated");
    }
}

static void decode_binary(bw_cell_writer *writer, const char *text, size_t length,
                          const char *compression) {
    const uint8_t *bytes = decode_base64(writer->L, text, &length);
    size_t left_over;
    if (!compression[0])
        left_over = write_gids(writer, bytes, length);
    else if (strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0)
        left_over = unpack_zlib(writer, bytes, length);
    else if (strcmp(compression, "zstd") == 0)
        left_over = unpack_zstd(writer, bytes, length);
    else
        bw_raise(writer->L, "unknown compression \"%s\"; known: zlib, gzip, zstd", compression);
    if (left_over)
        bw_raise(writer->L, "the data is truncated within tile %I",
                 (lua_Integer)writer->written + 1);
}

void bw_decode_tiles(bw_cell_writer *writer, int data, const char *encoding,
                     const char *compression) {
    lua_State *L = writer->L;
    bool is_binary = strcmp(encoding, "base64") == 0;
    if (!is_binary && strcmp(encoding, "csv") != 0 && strcmp(encoding, "lua") != 0)
        bw_raise(L, "unknown encoding \"%s\"; known: csv, base64", encoding);
    if (lua_istable(L, data)) {
        decode_list(writer, data);
        return;
    }
    if (lua_type(L, data) != LUA_TSTRING)
        bw_raise(L, "the layer has no data");
    size_t length;
    const char *text = lua_tolstring(L, data, &length);
    if (is_binary)
        decode_binary(writer, text, length, compression);
    else
        decode_csv(writer, text, text + length);
}
