/* A hash table whose entries also form a queue, from which the least recently used go first. */
#include "host/window/texture_cache.h"

#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

enum {
    BUDGET = 32 << 20,     /* bytes */
    TEXTURE_EXTRAS = 2048, /* a guess at the bytes that SDL2 and the driver add to each */
    BUCKET_COUNT = 1 << 14,
    FRAMES_KEPT = 300,
    KEY_LENGTH = 14
};

typedef struct entry {
    LIST_ENTRY(entry) in_bucket;
    TAILQ_ENTRY(entry) in_queue;
    SDL_Texture *texture;
    size_t cost;
    uint64_t last_used;
    uint64_t key[KEY_LENGTH];
    char text[];
} entry;

struct bw_texture_cache {
    SDL_Renderer *renderer;
    bw_font *font;
    size_t cost;
    uint64_t frame;
    TAILQ_HEAD(, entry) queue;
    LIST_HEAD(, entry) buckets[BUCKET_COUNT];
};

bw_texture_cache *bw_texture_cache_create(SDL_Renderer *renderer, bw_font *font) {
    bw_texture_cache *cache = calloc(1, sizeof *cache);
    if (!cache)
        return NULL;
    cache->renderer = renderer;
    cache->font = font;
    TAILQ_INIT(&cache->queue);
    return cache;
}

/* Drops the oldest entries until the rest cost at most `cost` and were used since `frame`. */
static void trim(bw_texture_cache *cache, size_t cost, uint64_t frame) {
    entry *oldest = TAILQ_FIRST(&cache->queue);
    while (oldest && (cache->cost > cost || oldest->last_used < frame)) {
        entry *next = TAILQ_NEXT(oldest, in_queue);
        TAILQ_REMOVE(&cache->queue, oldest, in_queue);
        LIST_REMOVE(oldest, in_bucket);
        cache->cost -= oldest->cost;
        SDL_DestroyTexture(oldest->texture);
        free(oldest);
        oldest = next;
    }
}

void bw_texture_cache_destroy(bw_texture_cache *cache) {
    trim(cache, 0, 0);
    free(cache);
}

void bw_texture_cache_age(bw_texture_cache *cache) {
    cache->frame++;
    trim(cache, BUDGET, cache->frame > FRAMES_KEPT ? cache->frame - FRAMES_KEPT : 0);
}

static SDL_Texture *texture_of(SDL_Renderer *renderer, cairo_surface_t *mask, int width,
                               int height) {
    cairo_surface_flush(mask);
    const unsigned char *row = cairo_image_surface_get_data(mask);
    Uint32 *pixels = malloc((size_t)width * height * sizeof *pixels), *out = pixels;
    if (!pixels)
        return NULL;
    for (int y = 0; y < height; y++, row += cairo_image_surface_get_stride(mask))
        for (int x = 0; x < width; x++)
            *out++ = (Uint32)row[x] << 24 | 0xFFFFFF;
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888,
                                             SDL_TEXTUREACCESS_STATIC, width, height);
    if (texture) {
        SDL_UpdateTexture(texture, NULL, pixels, width * (int)sizeof *pixels);
        SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    }
    free(pixels);
    return texture;
}

static SDL_Texture *paint_mask(const bw_texture_cache *cache, bw_fitted_mark opaque, int width,
                               int height) {
    opaque.mark.fill = opaque.mark.fill ? 0xFF : 0;
    opaque.mark.stroke = opaque.mark.stroke ? 0xFF : 0;
    cairo_surface_t *mask = cairo_image_surface_create(CAIRO_FORMAT_A8, width, height);
    cairo_t *cairo = cairo_create(mask);
    bool painted = bw_paint_mark(cairo, cache->font, &opaque,
                                 &(boxwood_rect){0, 0, width, height}) == CAIRO_STATUS_SUCCESS;
    cairo_destroy(cairo);
    SDL_Texture *texture = painted ? texture_of(cache->renderer, mask, width, height) : NULL;
    cairo_surface_destroy(mask);
    return texture;
}

static void write_key(const boxwood_mark *mark, int width, int height, uint64_t key[KEY_LENGTH]) {
    const double numbers[KEY_LENGTH] = {
        mark->kind,         mark->align,     mark->fill != 0, mark->x1,       mark->y1,
        mark->x2,           mark->y2,        mark->floor_y1,  mark->floor_y2, mark->radius,
        mark->stroke_width, mark->font_size, width,           height};
    memcpy(key, numbers, sizeof numbers);
}

static uint64_t mixed(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32;
}

static size_t bucket_of(const uint64_t key[KEY_LENGTH], const char *text) {
    uint64_t hash = 0;
    for (int i = 0; i < KEY_LENGTH; i++)
        hash = mixed(hash, key[i]);
    for (; *text; text++)
        hash = mixed(hash, (unsigned char)*text);
    return mixed(hash, 0) % BUCKET_COUNT;
}

static entry *new_entry(bw_texture_cache *cache, const bw_fitted_mark *fitted, const char *text,
                        int width, int height) {
    size_t text_size = strlen(text) + 1;
    size_t cost = (size_t)width * height * sizeof(Uint32) + text_size + TEXTURE_EXTRAS;
    trim(cache, cost < BUDGET ? BUDGET - cost : 0, 0);
    entry *added = malloc(sizeof *added + text_size);
    if (!added)
        return NULL;
    added->texture = paint_mask(cache, *fitted, width, height);
    if (!added->texture) {
        free(added);
        return NULL;
    }
    memcpy(added->text, text, text_size);
    added->cost = cost;
    cache->cost += cost;
    return added;
}

SDL_Texture *bw_texture_for(bw_texture_cache *cache, const bw_fitted_mark *fitted, int width,
                            int height) {
    const char *text = fitted->mark.kind == BOXWOOD_MARK_TEXT ? fitted->mark.text : "";
    uint64_t key[KEY_LENGTH];
    write_key(&fitted->mark, width, height, key);
    size_t bucket = bucket_of(key, text);
    entry *found = LIST_FIRST(&cache->buckets[bucket]);
    while (found && (memcmp(found->key, key, sizeof key) != 0 || strcmp(found->text, text) != 0))
        found = LIST_NEXT(found, in_bucket);
    if (found) {
        TAILQ_REMOVE(&cache->queue, found, in_queue);
    } else {
        found = new_entry(cache, fitted, text, width, height);
        if (!found)
            return NULL;
        memcpy(found->key, key, sizeof key);
        LIST_INSERT_HEAD(&cache->buckets[bucket], found, in_bucket);
    }
    found->last_used = cache->frame;
    TAILQ_INSERT_TAIL(&cache->queue, found, in_queue);
    return found->texture;
}
