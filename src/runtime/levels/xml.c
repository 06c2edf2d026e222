/* XML to Lua tables, through expat. An error jumps out of its callbacks, after which the parser is
 * only ever freed. */
#include "runtime/levels/native.h"

#include "runtime/state.h"
#include "runtime/tables.h"
#include "runtime/text.h"

#include <expat.h>
#include <string.h>

enum {
    PIECE = 1 << 16
};

typedef struct reader {
    lua_State *L;
    XML_Parser parser;
    int depth;
    int data_depth; /* of the <data> element that is open, or 0 */
    int tile_depth; /* of the <tile> in it that is open, or 0 */
    char *text;     /* since the latest tag */
    size_t length, capacity;
} reader;

static int close_reader(lua_State *L) {
    reader *xml = lua_touserdata(L, 1);
    XML_ParserFree(xml->parser);
    BW_RELEASE(&bw_runtime(L)->context, xml->text, xml->capacity);
    *xml = (reader){0};
    return 0;
}

static _Noreturn void refuse(const reader *xml, const char *cause) {
    bw_raise(xml->L, "line %I: %s", (lua_Integer)XML_GetCurrentLineNumber(xml->parser), cause);
}

static void add_text(void *user, const char *text, int length) {
    reader *xml = user;
    BW_MUST_RESERVE(xml->L, xml->text, xml->capacity, xml->length + length + 1);
    memcpy(xml->text + xml->length, text, length);
    xml->length += length;
}

static void add_tile(reader *xml, const char **attributes) {
    const char *gid = "0";
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], "gid") == 0)
            gid = attributes[1];
    add_text(xml, gid, (int)strlen(gid));
    add_text(xml, ",", 1);
}

static void open_element(void *user, const char *tag, const char **attributes) {
    reader *xml = user;
    lua_State *L = xml->L;
    if (++xml->depth > BW_DEEPEST_LEVEL)
        refuse(xml, lua_pushfstring(L, "elements are nested over %d deep", BW_DEEPEST_LEVEL));
    if (xml->tile_depth)
        return;
    if (xml->data_depth && strcmp(tag, "tile") == 0) {
        xml->tile_depth = xml->depth;
        add_tile(xml, attributes);
        return;
    }
    if (!xml->data_depth && strcmp(tag, "data") == 0)
        xml->data_depth = xml->depth;
    xml->length = 0;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_createtable(L, 0, 2);
    lua_pushstring(L, tag);
    lua_setfield(L, -2, "tag");
    lua_newtable(L);
    for (; *attributes; attributes += 2) {
        lua_pushstring(L, attributes[1]);
        lua_setfield(L, -2, attributes[0]);
    }
    lua_setfield(L, -2, "attributes");
}

static void close_element(void *user, const char *tag) {
    (void)tag;
    reader *xml = user;
    lua_State *L = xml->L;
    int depth = xml->depth--;
    if (xml->tile_depth) {
        xml->tile_depth = depth == xml->tile_depth ? 0 : xml->tile_depth;
        return;
    }
    xml->data_depth = depth == xml->data_depth ? 0 : xml->data_depth;
    if (xml->length > 0 && lua_rawlen(L, -1) == 0) {
        lua_pushlstring(L, xml->text, xml->length);
        lua_setfield(L, -2, "text");
    }
    xml->length = 0;
    if (depth > 1)
        lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

/* Tiled writes none, and they can expand to any size. */
static void refuse_entity(void *user, const char *name, int is_parameter, const char *value,
                          int length, const char *base, const char *system_id,
                          const char *public_id, const char *notation) {
    (void)name, (void)is_parameter, (void)value, (void)length;
    (void)base, (void)system_id, (void)public_id, (void)notation;
    refuse(user, "XML entity declarations are not allowed");
}

int bw_parse_xml(lua_State *L) {
    static const luaL_Reg metamethods[] = {{"__close", close_reader}, {NULL, NULL}};
    size_t length;
    const char *text = luaL_checklstring(L, 1, &length);
    reader *xml = lua_newuserdatauv(L, sizeof *xml, 0);
    *xml = (reader){.L = L};
    bw_push_hidden_type(L, "boxwood.xml", metamethods);
    lua_setmetatable(L, -2);
    lua_toclose(L, -1);
    /* UTF-16 has been decoded by now, whatever the declaration still says. */
    xml->parser = XML_ParserCreate(bw_is_clean_text(text, length) ? "UTF-8" : NULL);
    bw_check_status(L, xml->parser ? BW_OK : BW_NO_MEMORY);
    XML_SetUserData(xml->parser, xml);
    XML_SetElementHandler(xml->parser, open_element, close_element);
    XML_SetCharacterDataHandler(xml->parser, add_text);
    XML_SetEntityDeclHandler(xml->parser, refuse_entity);
    for (size_t piece = PIECE, done = 0;; done += piece, piece += piece / 8) {
        bool is_last = length - done <= piece;
        if (XML_Parse(xml->parser, text + done, (int)(is_last ? length - done : piece), is_last) !=
            XML_STATUS_OK)
            refuse(xml, lua_pushfstring(L, "not valid XML: %s",
                                        XML_ErrorString(XML_GetErrorCode(xml->parser))));
        if (is_last)
            return 1;
        bw_check_status(L, bw_should_stop(&bw_runtime(L)->context) ? BW_STOPPED : BW_OK);
    }
}
