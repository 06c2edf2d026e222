/* Entities as the embedder reads them. */
#include "picture/view.h"
#include "runtime/api/entry.h"
#include "runtime/scene/details.h"

#include <math.h>
#include <string.h>

/* One block, which is used again for the next entity. The texts follow the tags. */
typedef struct description {
    boxwood_entity entity;
    const char *tags[];
} description;

static const bw_kept latest = {"the block of the latest description"};

typedef struct request {
    uint64_t id;
    const char *name;
    double at[2];
    bool prefers_body;
    const boxwood_entity *found;
    double number;
    const char *string;
    bool boolean;
} request;

/* Scripts can put anything in the list of tags. For C, it ends at the first non-string. */
static bw_text tag_at(lua_State *L, int tags, size_t index) {
    bw_text tag = {0};
    if (lua_rawgeti(L, tags, (lua_Integer)index + 1) == LUA_TSTRING)
        tag = bw_to_text(L, -1);
    lua_pop(L, 1);
    return tag;
}

static const char *append_text(char **end, bw_text text) {
    const char *start = *end;
    *end += bw_clean_text(text, *end) + 1;
    return start;
}

static int describe(lua_State *L, bw_entity *entity, request *asked) {
    if (!entity)
        return 0;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    int self = bw_push_entity(L, entity), tags = self + 1;
    lua_getiuservalue(L, self, BW_FIELD_TAGS);
    size_t tag_count = 0,
           text_size = bw_room_to_clean(entity->style.name) + bw_room_to_clean(entity->style.label);
    for (; lua_istable(L, tags) && tag_at(L, tags, tag_count).bytes; tag_count++)
        text_size += bw_room_to_clean(tag_at(L, tags, tag_count));
    size_t text_offset = sizeof(description) + (tag_count + 1) * sizeof(const char *);
    if (lua_rawlen(L, bw_push_kept(L, &latest)) < text_offset + text_size) {
        lua_newuserdatauv(L, text_offset + text_size, 0);
        bw_keep(L, &latest);
        /* That may have run a trusted script's finalizer, which may have changed the entity. */
        return entity->in_scene ? describe(L, entity, asked) : 0;
    }
    description *block = lua_touserdata(L, -1);
    char *end = (char *)block + text_offset;
    for (size_t i = 0; i < tag_count; i++)
        block->tags[i] = append_text(&end, tag_at(L, tags, i));
    block->tags[tag_count] = NULL;
    bw_rect bounds = bw_front_bounds(bw_entity_shape(entity, bw_scene_of(L)->world));
    block->entity = (boxwood_entity){
        .name = entity->style.name.bytes ? append_text(&end, entity->style.name) : NULL,
        .bounds = bw_public_rect(&bounds),
        .draggable = entity->style.draggable,
        .id = entity->serial,
        .tags = block->tags};
    block->entity.label = entity->style.label.bytes ? append_text(&end, entity->style.label) : NULL;
    asked->found = &block->entity;
    return 0;
}

static request ask(boxwood_runtime *runtime, lua_CFunction job, request asked) {
    if (runtime->stage < BW_STAGE_LOADED)
        bw_misuse(runtime, "reading entities needs a loaded scene");
    else
        bw_protect(runtime, job, &asked);
    return asked;
}

static int next_entity(lua_State *L) {
    request *asked = lua_touserdata(L, 1);
    return describe(L, bw_entity_after(bw_scene_of(L), asked->id), asked);
}

const boxwood_entity *boxwood_next_entity(boxwood_runtime *runtime, uint64_t id) {
    return ask(runtime, next_entity, (request){.id = id}).found;
}

static int find_entity(lua_State *L) {
    request *asked = lua_touserdata(L, 1);
    return describe(L, bw_find_named(bw_scene_of(L), (bw_text){asked->name, strlen(asked->name)}),
                    asked);
}

const boxwood_entity *boxwood_find_entity(boxwood_runtime *runtime, const char *name) {
    return name ? ask(runtime, find_entity, (request){.name = name}).found : NULL;
}

static int pick(lua_State *L) {
    request *asked = lua_touserdata(L, 1);
    bw_picture *picture = bw_runtime(L)->picture;
    bw_entity *entity = (asked->prefers_body ? bw_pick_body : bw_pick)(
        picture, asked->at, picture->framing.known ? &picture->framing : NULL);
    bw_check_picture(L);
    return describe(L, entity, asked);
}

const boxwood_entity *boxwood_pick(boxwood_runtime *runtime, double x, double y) {
    return isfinite(x) && isfinite(y) ? ask(runtime, pick, (request){.at = {x, y}}).found : NULL;
}

const boxwood_entity *boxwood_pick_body(boxwood_runtime *runtime, double x, double y) {
    request asked = {.at = {x, y}, .prefers_body = true};
    return isfinite(x) && isfinite(y) ? ask(runtime, pick, asked).found : NULL;
}

static bool push_asked_entity(lua_State *L, const request *asked) {
    const bw_entity *entity = bw_entity_after(bw_scene_of(L), asked->id - 1);
    return entity && entity->serial == asked->id && asked->name && bw_push_entity(L, entity);
}

static int read_boolean(lua_State *L) {
    request *asked = lua_touserdata(L, 1);
    if (push_asked_entity(L, asked) && lua_getfield(L, -1, asked->name) == LUA_TBOOLEAN)
        asked->boolean = lua_toboolean(L, -1);
    return 0;
}

bool boxwood_entity_boolean(boxwood_runtime *runtime, uint64_t id, const char *field,
                            bool fallback) {
    return ask(runtime, read_boolean, (request){.id = id, .name = field, .boolean = fallback})
        .boolean;
}

static int read_field(lua_State *L) {
    request *asked = lua_touserdata(L, 1);
    if (!push_asked_entity(L, asked) || lua_getiuservalue(L, -1, BW_OWN_FIELDS) != LUA_TTABLE)
        return 0;
    int type = lua_getfield(L, -1, asked->name);
    if (type == LUA_TNUMBER)
        asked->number = lua_tonumber(L, -1);
    else if (type == LUA_TSTRING)
        asked->string = lua_tostring(L, -1);
    return 0;
}

double boxwood_entity_number(boxwood_runtime *runtime, uint64_t id, const char *field,
                             double fallback) {
    return ask(runtime, read_field, (request){.id = id, .name = field, .number = fallback}).number;
}

const char *boxwood_entity_string(boxwood_runtime *runtime, uint64_t id, const char *field,
                                  const char *fallback) {
    return ask(runtime, read_field, (request){.id = id, .name = field, .string = fallback}).string;
}

static int read_details(lua_State *L) {
    static const bw_kept details = {"the latest details of an entity"};
    request *asked = lua_touserdata(L, 1);
    if (!push_asked_entity(L, asked))
        return 0;
    bw_push_details(L, lua_gettop(L));
    asked->string = lua_tostring(L, -1);
    bw_keep(L, &details);
    return 0;
}

const char *boxwood_entity_details(boxwood_runtime *runtime, uint64_t id) {
    return ask(runtime, read_details, (request){.id = id, .name = ""}).string;
}
