/* Base 64, for the files that are embedded in pictures and pages. */
#ifndef BW_BASE_BASE64_H
#define BW_BASE_BASE64_H

#include <stddef.h>
#include <stdint.h>

/* The digits for the next three bytes, of the `left` that remain. */
static inline void bw_base64_group(const char *bytes, size_t left, char digits[4]) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t group = 0;
    for (size_t i = 0; i < 3; i++)
        group = group << 8 | (i < left ? (unsigned char)bytes[i] : 0);
    for (size_t i = 0; i < 4; i++)
        digits[i] = (char)(i <= left ? DIGITS[group >> (18 - 6 * i) & 63] : '=');
}

#endif
