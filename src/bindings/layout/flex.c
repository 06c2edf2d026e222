/* layout.flex: reads the tree, calls its measure functions, and maps nodes and names to boxes. */
#include "bindings/layout/flex_styles.h"
#include "bindings/layout/functions.h"
#include "bindings/layout/lists.h"

#include <math.h>
#include <string.h>

enum {
    DEEPEST = 200,
    MOST_NODES = 1000000
};

/* Places on the stack. The lists go by a node's position, from 1. */
enum {
    ROOT = 1,
    OPTIONS,
    TABLES,
    MEASURES,
    NAMES,
    NODES /* the block that holds them */
};

typedef struct reading {
    lua_State *L;
    bw_flex_node *nodes; /* the `end` of one that is being read is UINT32_MAX */
    uint32_t count, capacity;
    const void *ancestors[DEEPEST];
} reading;

/* Names a node as in root[2][1], with its own name if it has one. */
_Noreturn static void raise_at(const reading *self, uint32_t id, const char *problem) {
    lua_State *L = self->L;
    luaL_checkstack(L, 4, NULL);
    lua_pushliteral(L, "root");
    for (uint32_t at = 0, depth = 0; at < id; depth++) {
        int position = 1;
        for (at++; at < id && self->nodes[at].end <= id; at = self->nodes[at].end)
            position++;
        lua_pushfstring(L, depth < 12 || at == id ? "[%d]" : depth == 12 ? "..." : "", position);
        lua_concat(L, 2);
    }
    const char *path = lua_tostring(L, -1);
    if (lua_rawgeti(L, NAMES, id + 1) == LUA_TSTRING)
        path = lua_pushfstring(L, "%s (%s)", path, bw_describe(L, -1));
    bw_raise_argument(L, ROOT, "%s: %s", path, problem);
}

static uint32_t add_node(reading *self) {
    if (self->count == MOST_NODES)
        bw_raise_argument(self->L, ROOT, "a tree of at most %d nodes expected", MOST_NODES);
    if (self->count == self->capacity) {
        self->capacity = 2 * self->capacity + 8;
        bw_flex_node *nodes = bw_push_scratch(self->L, self->capacity, sizeof *nodes);
        self->nodes = self->count ? memcpy(nodes, self->nodes, self->count * sizeof *nodes) : nodes;
        lua_replace(self->L, NODES);
    }
    bw_check_stop(self->L, self->count);
    self->nodes[self->count].end = UINT32_MAX;
    return self->count++;
}

/* Copies that key of the node on top of the stack to a list, and says whether it has one. */
static bool keep_key(const reading *self, uint32_t id, const char *key, int type, int list) {
    lua_State *L = self->L;
    if (!bw_push_option(L, -1, key))
        return false;
    if (lua_type(L, -1) != type)
        raise_at(self, id,
                 lua_pushfstring(L, "%s must be a %s, got %s", key, lua_typename(L, type),
                                 bw_describe(L, -1)));
    lua_rawseti(L, list, id + 1);
    return true;
}

/* Pops the node. */
// NOLINTNEXTLINE(misc-no-recursion)
static void read_node(reading *self, int depth, bw_flex_alignment align_items) {
    lua_State *L = self->L;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    uint32_t id = add_node(self);
    int node = lua_gettop(L);
    if (!lua_istable(L, node))
        raise_at(self, id, lua_pushfstring(L, "a table expected, got %s", bw_describe(L, node)));
    keep_key(self, id, "name", LUA_TSTRING, NAMES);
    for (int above = 0; above < depth; above++)
        if (self->ancestors[above] == lua_topointer(L, node))
            raise_at(self, id, "the tree contains itself");
    if (depth == DEEPEST)
        raise_at(self, id, lua_pushfstring(L, "the tree is over %d deep", DEEPEST));
    self->ancestors[depth] = lua_topointer(L, node);
    bw_flex_style *style = &self->nodes[id].style;
    const char *problem = bw_read_flex_style(L, node, align_items, style);
    if (problem)
        raise_at(self, id, problem);
    style->is_measured = keep_key(self, id, "measure", LUA_TFUNCTION, MEASURES);
    lua_Integer children = luaL_len(L, node);
    if (style->is_measured && children > 0)
        raise_at(self, id, "a node with `measure` cannot have children");
    for (lua_Integer i = 1; i <= children; i++) {
        lua_geti(L, node, i);
        read_node(self, depth + 1, self->nodes[id].style.align_items);
    }
    self->nodes[id].end = self->count;
    lua_rawseti(L, TABLES, id + 1);
}

typedef struct measuring {
    const reading *tree;
    uint32_t id;
    double most_width, *size;
    const char *problem; /* with what it returned */
} measuring;

/* Takes the function and the request. A problem is returned, to keep its text alive. */
static int call_measure(lua_State *L) {
    measuring *self = lua_touserdata(L, 2);
    lua_settop(L, 1);
    lua_pushnumber(L, self->most_width);
    lua_call(L, 1, 2);
    if (lua_type(L, 1) == LUA_TNUMBER) {
        lua_createtable(L, 2, 0);
        lua_insert(L, 1);
        lua_rawseti(L, 1, 2);
        lua_rawseti(L, 1, 1);
    }
    lua_settop(L, 1);
    const char *problem = bw_read_size(L, 1, self->size);
    self->problem = problem ? lua_pushfstring(L, "measure must return a size: %s", problem) : NULL;
    return 1;
}

/* Pushing a C function may allocate, so that one is kept above the nodes. A failure leaves its
 * message on the stack. */
static bool measure(void *user, uint32_t id, double most_width, double size[2]) {
    measuring *self = user;
    lua_State *L = self->tree->L;
    *self = (measuring){self->tree, id, most_width, .size = size};
    lua_pushvalue(L, -1);
    lua_rawgeti(L, MEASURES, id + 1);
    lua_pushlightuserdata(L, self);
    if (lua_pcall(L, 2, 1, 0) != LUA_OK || self->problem)
        return false;
    lua_pop(L, 1);
    return true;
}

/* Backwards, so that of two nodes with one table or name, the first wins. */
static void map_to_boxes(lua_State *L, int list, uint32_t count) {
    for (uint32_t position = count; position > 0; position--) {
        bw_check_stop(L, position);
        if (lua_rawgeti(L, list, position) == LUA_TNIL) {
            lua_pop(L, 1);
            continue;
        }
        lua_rawgeti(L, -2, position);
        lua_rawset(L, -3);
    }
}

static void read_area(lua_State *L, bw_flex_options *options) {
    static const char *const keys[] = {"x", "y", "width", "height", NULL};
    if (lua_isuserdata(L, OPTIONS)) {
        bw_rect box;
        const char *problem = bw_read_rect(L, OPTIONS, &box);
        if (problem)
            bw_raise_argument(L, OPTIONS, "%s", problem);
        bw_pair_store(options->corner, bw_pair_load(box.min));
        bw_pair_store(options->size, bw_pair_load(box.max) - bw_pair_load(box.min));
        return;
    }
    bw_check_options(L, OPTIONS, keys);
    for (int axis = 0; axis < 2; axis++) {
        options->corner[axis] = bw_option_number(L, OPTIONS, keys[axis], 0);
        options->size[axis] = bw_option_size(L, OPTIONS, keys[2 + axis], NAN);
    }
}

int bw_lua_flex(lua_State *L) {
    lua_settop(L, OPTIONS);
    reading tree = {.L = L};
    measuring request = {.tree = &tree};
    bw_flex_options options = {.measure = measure, .user = &request};
    read_area(L, &options);
    while (lua_gettop(L) < NODES)
        lua_newtable(L);
    lua_pushvalue(L, ROOT);
    read_node(&tree, 0, BW_ALIGN_STRETCH);
    bw_rect *boxes = bw_push_scratch(L, tree.count, sizeof *boxes);
    bw_context context = bw_lua_context(L);
    lua_pushcfunction(L, call_measure);
    bw_status status = bw_layout_flex(&context, tree.nodes, tree.count, &options, boxes);
    if (request.problem)
        raise_at(&tree, request.id, request.problem);
    if (status == BW_CALLBACK_FAILED)
        lua_error(L);
    bw_check_status(L, status);
    bw_push_rects(L, boxes, tree.count);
    map_to_boxes(L, TABLES, tree.count);
    map_to_boxes(L, NAMES, tree.count);
    return 1;
}
