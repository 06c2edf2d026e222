/* Tells a level from a script or a saved scene, without parsing it. */
#include "formats/levels/levels.h"
#include "formats/text/decoding.h"
#include "platform/paths.h"

#include <string.h>

static const char *skip_spaces(const char *text) {
    return text + strspn(text, " \t\r\n");
}

/* Whether `word` is anywhere followed by `sign`, as a key is. */
static bool has_key(const char *text, const char *word, char sign) {
    for (; (text = strstr(text, word)); text++)
        if (*skip_spaces(text + strlen(word)) == sign)
            return true;
    return false;
}

static bool is_lua_export(const char *text) {
    while (strncmp(text = skip_spaces(text), "--", 2) == 0)
        text += strcspn(text, "\n");
    return strncmp(text, "return", strlen("return")) == 0 && has_key(text, "tilewidth", '=');
}

bool bw_is_level(lua_State *L, const char *path, bw_text file) {
    static const char *const endings[] = {".tmx", ".tmj", ".world", ".ldtk", ".ldtkl"};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        if (bw_path_ends_with(path, endings[i]))
            return true;
    const char *text = skip_spaces(bw_push_decoded_text(L, file).bytes);
    bool is_level =
        *text == '{'
            ? (has_key(text, "\"tilewidth\"", ':') || has_key(text, "\"jsonVersion\"", ':')) &&
                  !(has_key(text, "\"format\"", ':') && has_key(text, "\"entities\"", ':'))
            : *text == '<' || is_lua_export(text);
    lua_pop(L, 1);
    return is_level;
}
