/* Names, clips and definitions, which all kinds of mark share. */
#include "render/svg/markup.h"

#include "base/base64.h"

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
    for (size_t at = 0; at < length; at += 3) {
        char digits[5] = "";
        bw_base64_group(bytes + at, length - at, digits);
        put(user, digits);
    }
    return true;
}
