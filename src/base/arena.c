/* Each page is at least twice the last. */
#include "base/arena.h"

typedef struct bw_arena_page {
    struct bw_arena_page *before;
    size_t size; /* in words */
    double words[];
} page;

enum {
    FIRST_WORDS = 512
};

static size_t bytes_of(size_t words) {
    return sizeof(page) + words * sizeof(double);
}

void *bw_arena_take(const bw_context *context, bw_arena *arena, size_t size) {
    size_t words = (size + sizeof(double) - 1) / sizeof(double);
    if (!arena->page || words > arena->page->size - arena->used) {
        size_t room = arena->page ? 2 * arena->page->size : FIRST_WORDS;
        room = room > words ? room : words;
        page *fresh = bw_allocate(context, bytes_of(room), 1);
        if (!fresh)
            return NULL;
        *fresh = (page){arena->page, room};
        *arena = (bw_arena){fresh, 0};
    }
    arena->used += words;
    return arena->page->words + arena->used - words;
}

static void release_from(const bw_context *context, page **link) {
    for (page *old; (old = *link);) {
        *link = old->before;
        bw_release(context, old, bytes_of(old->size), 1);
    }
}

void bw_arena_empty(const bw_context *context, bw_arena *arena) {
    if (arena->page)
        release_from(context, &arena->page->before);
    arena->used = 0;
}

void bw_arena_release(const bw_context *context, bw_arena *arena) {
    release_from(context, &arena->page);
}
