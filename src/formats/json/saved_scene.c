/* Writes a scene as JSON, an entity a line, and reads one. */
#include "formats/json/saved_scene.h"

#include "bindings/core_calls.h"
#include "formats/json/saved_files.h"
#include "formats/json/shape_json.h"

#include <string.h>

enum {
    FORMAT = 1
};

/* The key of the style's `z`, since "z" is a coordinate. */
#define Z_ORDER_KEY "z_order"

/* The script may have put anything in the list since it was checked. */
static void write_tags(bw_encoder *encoder, int tags) {
    bw_json_writer *out = encoder->out;
    bw_json_raw(out, "[");
    for (lua_Integer i = 1; i <= (lua_Integer)lua_rawlen(out->L, tags); i++) {
        if (lua_rawgeti(out->L, tags, i) != LUA_TSTRING) {
            encoder->problem = "a tag is not a string";
            return;
        }
        bw_json_raw(out, i > 1 ? ", " : "");
        bw_json_text(out, bw_to_text(out->L, -1));
        lua_pop(out->L, 1);
    }
    bw_json_raw(out, "]");
}

static void write_field(bw_encoder *encoder, bw_field field, int value) {
    bw_json_writer *out = encoder->out;
    bw_json_next_key(out, field == BW_FIELD_Z ? Z_ORDER_KEY : bw_field_names[field]);
    if (field == BW_FIELD_TAGS)
        write_tags(encoder, value);
    else if (lua_type(out->L, value) == LUA_TSTRING)
        bw_json_text(out, bw_to_text(out->L, value));
    else if (lua_type(out->L, value) == LUA_TNUMBER)
        bw_json_number(out, lua_tonumber(out->L, value));
    else
        bw_encode(encoder, value);
}

static void write_entity(bw_encoder *encoder, const bw_entity_access *access,
                         const bw_entity *entity, lua_Integer position) {
    bw_json_writer *out = encoder->out;
    lua_State *L = out->L;
    int self = access->push(L, entity), value = self + 1;
    bw_json_raw(out, position > 1 ? ",\n    {" : "\n    {");
    if (entity->style.name.bytes) {
        bw_json_raw(out, "\"name\": ");
        bw_json_text(out, entity->style.name);
        bw_json_raw(out, ", ");
    }
    bw_write_shape_members(out, &entity->shape);
    for (bw_field field = BW_FIELD_TAGS; field < BW_FIELD_OWN; field++, lua_settop(L, self))
        if (field != BW_FIELD_NAME && access->push_given_field(L, self, field))
            write_field(encoder, field, value);
    if (access->push_given_field(L, self, BW_FIELD_OWN) && bw_has_plain_entries(encoder, value)) {
        bw_json_next_key(out, "fields");
        bw_encode(encoder, value);
    }
    if (encoder->problem && out->on_bad_entry)
        out->on_bad_entry(L, 0, 0, self);
    if (encoder->problem)
        bw_raise(L, "cannot save entity %I, %s: %s", position, luaL_tolstring(L, self, NULL),
                 encoder->problem);
    bw_json_raw(out, "}");
    lua_settop(L, self - 1);
}

static void begin_member(bw_json_writer *out, const char *key) {
    bw_json_raw(out, ",\n  \"");
    bw_json_raw(out, key);
    bw_json_raw(out, "\": ");
}

static void write_size(bw_json_writer *out, const bw_setup *setup, const double size[2]) {
    for (int axis = BW_X; axis <= BW_Y; axis++) {
        begin_member(out, bw_setup_keys[axis]);
        bw_json_number(out, size[axis]);
    }
    bool fit_width = setup->size[BW_X] == 0, fit_height = setup->size[BW_Y] == 0;
    if (fit_width || fit_height) {
        begin_member(out, "fit");
        bw_json_raw(out, !fit_height ? "\"width\"" : !fit_width ? "\"height\"" : "\"both\"");
    }
}

static void write_shape_member(bw_json_writer *out, const char *key, const bw_shape *shape) {
    begin_member(out, key);
    bw_json_raw(out, "{");
    bw_write_shape_members(out, shape);
    bw_json_raw(out, "}");
}

static void write_text_member(bw_json_writer *out, const char *key, bw_text text) {
    if (!text.bytes)
        return;
    begin_member(out, key);
    bw_json_text(out, text);
}

static void write_setup(bw_json_writer *out, const bw_scene *scene) {
    const double *gravity = bw_world_gravity(scene->world);
    write_text_member(out, "background", scene->setup.background_name);
    write_text_member(out, "title", scene->setup.title);
    if (gravity[BW_X] != 0 || gravity[BW_Y] != 0)
        write_shape_member(
            out, "gravity",
            &(bw_shape){BW_SHAPE_POINT, .point = {{gravity[BW_X], gravity[BW_Y]}, 2}});
    if (scene->setup.has_camera) {
        bw_shape camera = bw_shape_of_rect(&scene->setup.camera);
        write_shape_member(out, "camera", &camera);
    }
    const bw_paper *paper = scene->setup.paper;
    if (paper)
        write_text_member(out, "paper", (bw_text){paper->name, strlen(paper->name)});
    for (size_t i = 0; i < scene->pages.count; i++) {
        bw_shape page = bw_shape_of_rect(&scene->pages.at[i]);
        bw_json_raw(out, i == 0 ? ",\n  \"pages\": [\n    {" : ",\n    {");
        bw_write_shape_members(out, &page);
        bw_json_raw(out, i + 1 == scene->pages.count ? "}\n  ]" : "}");
    }
}

void bw_write_saved_scene(bw_json_writer *out, const bw_scene *scene, const double size[2],
                          const bw_entity_access *access) {
    bw_gather_files(out);
    bw_encoder encoder = bw_push_encoder(out);
    bw_json_raw(out, "{\n  \"format\": ");
    bw_json_integer(out, FORMAT);
    write_size(out, &scene->setup, size);
    write_setup(out, scene);
    begin_member(out, "entities");
    bw_json_raw(out, "[");
    lua_Integer count = 0;
    for (size_t slot = 0; slot < scene->roster.count; slot++) {
        bw_entity *entity = scene->roster.at[slot].entity;
        if (!entity)
            continue;
        bw_entity_shape(entity, scene->world);
        write_entity(&encoder, access, entity, ++count);
    }
    bw_json_raw(out, count > 0 ? "\n  ]" : "]");
    bw_write_files(out);
    bw_json_raw(out, "\n}\n");
    bw_json_flush(out);
}

typedef struct reading {
    const char *path;
    bw_text text;
    json_t *root;
    lua_Integer position; /* of the entity being read, or 0 */
    const bw_entity_access *access;
} reading;

static void check_format(lua_State *L, const json_t *root) {
    bw_check_json_format(L, root, FORMAT, "a saved scene");
    if (!json_is_array(json_object_get(root, "entities")))
        bw_raise(L, "\"entities\" must be a list");
}

/* A shape may also be written as the table that its constructor accepts. */
static void push_value(lua_State *L, json_t *value) {
    if (json_object_get(value, "type"))
        bw_take_shape_members(L, value);
    else
        bw_decode(L, value);
}

static void push_member(lua_State *L, const json_t *root, const char *key) {
    push_value(L, json_object_get(root, key));
}

/* Pushes the options for scene:setup. */
static void read_setup(lua_State *L, reading *file) {
    static const char *const fits[] = {"width", "height", "both", NULL};
    lua_newtable(L);
    int options = lua_gettop(L);
    push_member(L, file->root, "fit");
    int fit = bw_find_name(L, -1, fits);
    if (fit < 0 && !lua_isnil(L, -1))
        bw_raise_field(L, "fit", "one of width, height, both", -1);
    for (int i = 0; bw_setup_keys[i]; i++) {
        if (i <= BW_Y && (fit == i || fit > BW_Y))
            continue;
        push_member(L, file->root, bw_setup_keys[i]);
        lua_setfield(L, options, bw_setup_keys[i]);
    }
    push_member(L, file->root, "camera");
    lua_setfield(L, options, "camera");
    const json_t *pages = json_object_get(file->root, "pages");
    lua_newtable(L);
    for (size_t i = 0; i < json_array_size(pages); i++) {
        push_value(L, json_array_get(pages, i));
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, options, "pages");
    file->access->check_setup(L, options);
    lua_settop(L, options);
}

/* Pushes the entity. */
static void read_entity(lua_State *L, const bw_entity_access *access, json_t *object) {
    bw_take_shape_members(L, object);
    access->push_new(L, lua_gettop(L));
    lua_remove(L, -2);
    int self = lua_gettop(L);
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        lua_pushstring(L, strcmp(key, Z_ORDER_KEY) == 0 ? "z" : key);
        bw_decode(L, json_object_iter_value(at));
        if (strcmp(key, "fields") != 0)
            access->set_field(L, self, self + 1, self + 2);
        else if (!lua_istable(L, -1))
            bw_raise_field(L, "fields", "an object", -1);
        else
            for (lua_pushnil(L); lua_next(L, self + 2); lua_settop(L, self + 3))
                access->set_field(L, self, self + 3, self + 4);
        lua_settop(L, self);
    }
}

/* Returns the setup options and the list of entities. */
static int read_scene(lua_State *L) {
    reading *file = lua_touserdata(L, 1);
    check_format(L, file->root);
    bw_read_files(L, file->root);
    read_setup(L, file);
    const json_t *entities = json_object_get(file->root, "entities");
    lua_newtable(L);
    for (size_t i = 0; i < json_array_size(entities); i++) {
        file->position = (lua_Integer)i + 1;
        read_entity(L, file->access, json_array_get(entities, i));
        lua_rawseti(L, -2, file->position);
    }
    return 2;
}

static int parse_scene(lua_State *L) {
    reading *file = lua_touserdata(L, 1);
    file->root = bw_push_parsed_json(L, file->path, file->text);
    lua_pushcfunction(L, read_scene);
    lua_pushlightuserdata(L, file);
    if (!bw_try(L, 1, 2)) {
        const char *problem = lua_tostring(L, -1);
        if (file->position > 0)
            bw_raise(L, "%s: entity %I: %s", file->path, file->position, problem);
        bw_raise(L, "%s: %s", file->path, problem);
    }
    return 2;
}

void bw_read_saved_scene(lua_State *L, const char *path, bw_text text,
                         const bw_entity_access *access) {
    reading file = {.path = path, .text = text, .access = access};
    lua_pushcfunction(L, parse_scene);
    lua_pushlightuserdata(L, &file);
    lua_call(L, 1, 2);
    lua_insert(L, -2);
}
