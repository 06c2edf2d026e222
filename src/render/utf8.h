/* Steps through the text of a drawing, which is always valid UTF-8. */
#ifndef BW_RENDER_UTF8_H
#define BW_RENDER_UTF8_H

#include <stddef.h>
#include <stdint.h>

/* Returns the size in bytes of the character that `text` starts with. */
static inline size_t bw_next_character(const char *text, uint32_t *code) {
    unsigned lead = (unsigned char)text[0];
    size_t size = lead < 0x80 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    *code = size == 1 ? lead : lead & (0x7FU >> size);
    for (size_t i = 1; i < size; i++)
        *code = *code << 6 | ((unsigned char)text[i] & 0x3FU);
    return size;
}

#endif
