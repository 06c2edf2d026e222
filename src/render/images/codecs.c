/* PNG through libpng, and JPEG through TurboJPEG. */
#include "platform/command/libraries.h"
#include "render/images/images.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <turbojpeg.h>

#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define PNG_PIXELS PNG_FORMAT_BGRA
#define JPEG_PIXELS TJPF_BGRA
#else
#define PNG_PIXELS PNG_FORMAT_ARGB
#define JPEG_PIXELS TJPF_ARGB
#endif

// clang-format off
#define JPEG_FUNCTIONS(X) \
    X(tjInitDecompress) X(tjDecompressHeader3) X(tjDecompress2) X(tjInitCompress) X(tjCompress2) \
    X(tjGetErrorCode) X(tjGetErrorStr2) X(tjFree) X(tjDestroy)
// clang-format on

static struct { JPEG_FUNCTIONS(BW_FUNCTION_MEMBER) } jpeg;

static const char NO_MEMORY[] = "out of memory";

enum {
    JPEG_QUALITY = 95,
    FIRST_SIDEWAYS = 5 /* of Exif's orientations */
};

static const char *start_jpeg(void) {
    static bw_library library = {"turbojpeg", .functions = JPEG_FUNCTIONS(BW_FUNCTION_NAME)};
    return bw_load_library(&library, &jpeg);
}

static bool is_png(const boxwood_file *file) {
    return strcmp(file->type, "image/png") == 0;
}

static const char *damaged(const char *reason) {
    static char message[256];
    snprintf(message, sizeof message, "it is damaged: %s", reason);
    return message;
}

typedef struct png_input {
    const unsigned char *at;
    size_t left;
    const char *problem;
} png_input;

static void take_png_bytes(png_structp reader, png_bytep bytes, size_t count) {
    png_input *input = png_get_io_ptr(reader);
    if (count > input->left)
        png_error(reader, "it ends too early");
    memcpy(bytes, input->at, count);
    input->at += count;
    input->left -= count;
}

static void stop_png(png_structp reader, png_const_charp reason) {
    ((png_input *)png_get_error_ptr(reader))->problem = damaged(reason);
    png_longjmp(reader, 1);
}

static void ignore_png_warning(png_structp reader, png_const_charp warning) {
    (void)reader;
    (void)warning;
}

static void read_png_rows(png_structp reader, png_infop info, const boxwood_file *file,
                          uint32_t *pixels) {
    png_set_alpha_mode(reader, PNG_ALPHA_PNG, PNG_DEFAULT_sRGB);
    png_read_info(reader, info);
    png_set_expand(reader);
    png_set_scale_16(reader);
    png_set_gray_to_rgb(reader);
#if PNG_PIXELS == PNG_FORMAT_BGRA
    png_set_bgr(reader);
    png_set_filler(reader, 0xFF, PNG_FILLER_AFTER);
#else
    png_set_swap_alpha(reader);
    png_set_filler(reader, 0xFF, PNG_FILLER_BEFORE);
#endif
    int passes = png_set_interlace_handling(reader);
    png_read_update_info(reader, info);
    if (png_get_rowbytes(reader, info) != file->width * sizeof *pixels)
        png_error(reader, "it gives two sizes");
    for (int pass = 0; pass < passes; pass++)
        for (int row = 0; row < file->height; row++)
            png_read_row(reader, (png_bytep)(pixels + (size_t)row * file->width), NULL);
}

static void try_png(png_structp reader, png_infop info, const boxwood_file *file,
                    uint32_t *pixels) {
    if (setjmp(png_jmpbuf(reader)) == 0)
        read_png_rows(reader, info, file, pixels);
}

/* Not png_image_finish_read, which in some releases garbles interlaced files of 16 bits. */
static const char *decode_png(const boxwood_file *file, uint32_t *pixels) {
    png_input input = {file->bytes, file->length, NULL};
    png_structp reader =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &input, stop_png, ignore_png_warning);
    png_infop info = png_create_info_struct(reader);
    if (info) {
        png_set_read_fn(reader, &input, take_png_bytes);
        try_png(reader, info, file, pixels);
    }
    const char *problem = info ? input.problem : NO_MEMORY;
    png_destroy_read_struct(&reader, &info, NULL);
    return problem;
}

typedef struct jpeg_header {
    int width, height, sampling, colors;
} jpeg_header;

/* TurboJPEG fails on a sampling that it has no name for, yet fills in the rest and can decode it.
 */
static bool read_header(tjhandle reader, const boxwood_file *file, jpeg_header *header) {
    *header = (jpeg_header){0};
    return jpeg.tjDecompressHeader3(reader, file->bytes, file->length, &header->width,
                                    &header->height, &header->sampling, &header->colors) == 0 ||
           jpeg.tjGetErrorCode(reader) == TJERR_WARNING || header->sampling < 0;
}

static bool has_inks(const jpeg_header *header) {
    return header->colors == TJCS_CMYK || header->colors == TJCS_YCCK;
}

/* JPEG stores 255 for no ink. */
static void turn_inks_to_light(uint32_t *pixels, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const unsigned char *ink = (const unsigned char *)&pixels[i];
        pixels[i] = 0xFF000000U | ink[0] * ink[3] / 255 << 16 | ink[1] * ink[3] / 255 << 8 |
                    ink[2] * ink[3] / 255;
    }
}

/* Cameras leave stray bytes that earn a warning too, but cost no pixels. */
static bool has_lost_pixels(tjhandle reader) {
    const char *message = jpeg.tjGetErrorStr2(reader);
    return jpeg.tjGetErrorCode(reader) != TJERR_WARNING || strstr(message, "emature") ||
           strstr(message, "bad ");
}

static const char *decode_as_stored(tjhandle reader, const boxwood_file *file, uint32_t *pixels) {
    jpeg_header header;
    if (!read_header(reader, file, &header))
        return damaged(jpeg.tjGetErrorStr2(reader));
    bool is_sideways = file->orientation >= FIRST_SIDEWAYS;
    if (header.width != (is_sideways ? file->height : file->width) ||
        header.height != (is_sideways ? file->width : file->height))
        return damaged("it gives two sizes");
    if (jpeg.tjDecompress2(reader, file->bytes, file->length, (unsigned char *)pixels, header.width,
                           0, header.height, has_inks(&header) ? TJPF_CMYK : JPEG_PIXELS,
                           TJFLAG_LIMITSCANS) != 0 &&
        has_lost_pixels(reader))
        return damaged(jpeg.tjGetErrorStr2(reader));
    if (has_inks(&header))
        turn_inks_to_light(pixels, (size_t)file->width * file->height);
    return NULL;
}

static void stand_upright(const boxwood_file *file, const uint32_t *stored, uint32_t *pixels) {
    int code = (file->orientation - 1) % 4;
    bool flips_x = code == 1 || code == 2, flips_y = code >= 2;
    size_t width = file->width, height = file->height;
    for (size_t row = 0; row < height; row++)
        for (size_t column = 0; column < width; column++) {
            size_t x = flips_x ? width - 1 - column : column, y = flips_y ? height - 1 - row : row;
            *pixels++ =
                stored[file->orientation >= FIRST_SIDEWAYS ? x * height + y : y * width + x];
        }
}

static const char *decode_jpeg(const boxwood_file *file, uint32_t *pixels) {
    bool is_upright = file->orientation == 1;
    uint32_t *stored =
        is_upright ? pixels : calloc((size_t)file->width * file->height, sizeof *stored);
    tjhandle reader = jpeg.tjInitDecompress();
    const char *problem = stored && reader ? decode_as_stored(reader, file, stored) : NO_MEMORY;
    jpeg.tjDestroy(reader);
    if (is_upright)
        return problem;
    if (!problem)
        stand_upright(file, stored, pixels);
    free(stored);
    return problem;
}

const char *bw_decode_image(void *user, const boxwood_file *file, uint32_t *pixels) {
    (void)user;
    if (!is_png(file))
        return start_jpeg() ? start_jpeg() : decode_jpeg(file, pixels);
    const char *problem = decode_png(file, pixels);
    uint32_t key = file->transparent >> 8 | file->transparent << 24;
    for (size_t i = 0; key && !problem && i < (size_t)file->width * (size_t)file->height; i++)
        pixels[i] = pixels[i] == key ? 0 : pixels[i];
    return problem;
}

static const char *hand_over(const void *bytes, size_t length, boxwood_writer *write, void *user) {
    return write(user, bytes, length) ? NULL : "the writer failed";
}

static const char *encode_png(const boxwood_image *part, boxwood_writer *write, void *user) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = part->width,
                       .height = part->height,
                       .format = PNG_PIXELS};
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = malloc(length);
    bool is_made = bytes && png_image_write_to_memory(&image, bytes, &length, false,
                                                      bw_pixel_of_part(part, 0, 0),
                                                      part->file->width * 4, NULL);
    const char *failure = is_made ? hand_over(bytes, length, write, user) : NO_MEMORY;
    free(bytes);
    return failure;
}

static const char *encode_jpeg(const boxwood_image *part, boxwood_writer *write, void *user) {
    tjhandle writer = jpeg.tjInitCompress();
    unsigned char *bytes = NULL;
    unsigned long length = 0;
    bool is_made =
        writer && jpeg.tjCompress2(writer, (const unsigned char *)bw_pixel_of_part(part, 0, 0),
                                   part->width, part->file->width * 4, part->height, JPEG_PIXELS,
                                   &bytes, &length, TJSAMP_444, JPEG_QUALITY, 0) == 0;
    const char *failure = is_made ? hand_over(bytes, length, write, user) : NO_MEMORY;
    jpeg.tjFree(bytes);
    jpeg.tjDestroy(writer);
    return failure;
}

/* Viewers disagree about the others. */
static bool is_ordinary_jpeg(const boxwood_file *file) {
    tjhandle reader = jpeg.tjInitDecompress();
    jpeg_header header;
    bool is_ordinary = reader && read_header(reader, file, &header) && !has_inks(&header);
    jpeg.tjDestroy(reader);
    return is_ordinary && file->orientation == 1;
}

const char *bw_encode_part(const boxwood_image *image, boxwood_writer *write, void *user) {
    const boxwood_file *file = image->file;
    if (file->bytes && image->width == file->width && image->height == file->height &&
        (is_png(file) ? !file->transparent : is_ordinary_jpeg(file)))
        return hand_over(file->bytes, file->length, write, user);
    return (is_png(file) ? encode_png : encode_jpeg)(image, write, user);
}
