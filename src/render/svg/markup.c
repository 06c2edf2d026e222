/* Names, clips and definitions, which all kinds of mark share. */
#include "render/svg/markup.h"

#include <stdlib.h>

static void put_name(svg *out, const char *name) {
    bw_id id = bw_ids_for_name(out->ids, name);
    open_attribute(out, "id");
    put_id(out, id);
    if (id.number > 0 || strcmp(id.stem, name) != 0) {
        put(out, "\" data-name=\"");
        put_escaped(out, name, SIZE_MAX);
    }
    put_char(out, '"');
}

static void define_clip(svg *out, const boxwood_rect *wanted) {
    boxwood_rect clip = bw_rect_within(wanted, &out->view);
    if (out->clip_id.stem && clip.left == out->clip.left && clip.top == out->clip.top &&
        clip.right == out->clip.right && clip.bottom == out->clip.bottom)
        return;
    out->clip = clip;
    out->clip_id = bw_ids_for_definition(out->ids, "clip");
    put(out, "<clipPath");
    put_own_id(out, out->clip_id);
    put(out, "><rect");
    put_extent(out, &clip);
    put(out, "/></clipPath>\n");
}

void bw_svg_open_element(svg *out, const char *tag, const boxwood_mark *mark) {
    if (mark->clip)
        define_clip(out, mark->clip);
    put_char(out, '<');
    put(out, tag);
    if (mark->name)
        put_name(out, mark->name);
    if (mark->clip)
        put_reference(out, "clip-path", out->clip_id);
}

bool bw_svg_define(svg *out, const char *stem, const void *key, size_t key_size, bw_id *id) {
    bw_id *kept = bw_cache_find(&out->defined, key, key_size);
    *id = kept ? *kept : bw_ids_for_definition(out->ids, stem);
    if (kept)
        return false;
    kept = bw_cache_add(&out->defined, key, key_size, malloc(sizeof *kept), 0);
    if (kept)
        *kept = *id;
    return true;
}

bool bw_svg_put_file(void *user, const char *bytes, size_t length) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < length; at += 3) {
        uint32_t group = 0;
        for (size_t i = at; i < at + 3; i++)
            group = group << 8 | (i < length ? (unsigned char)bytes[i] : 0);
        for (size_t digit = 0; digit < 4; digit++)
            put_char(user, at + digit <= length ? DIGITS[group >> (18 - 6 * digit) & 63] : '=');
    }
    return true;
}
