/* Dragging. Every proposal is measured from the grab, so a handler that snaps or refuses loses no
 * ground. */
#include "runtime/frames/frames.h"
#include "runtime/scene/events.h"
#include "runtime/scene/fields.h"

static const bw_kept dragged = {"the entity that is dragged"};
static const bw_kept grabbed = {"its shape as it was grabbed"};

/* Notes where the pointer is, and gives that in the entity's own coordinates. */
static void follow_pointer(lua_State *L, const bw_entity *entity, double at[2]) {
    bw_frames *frames = bw_frames_of(L);
    bw_spot_in_scene(L, &frames->input.pointer, frames->drag.last);
    (entity->style.screen ? bw_spot_on_screen : bw_spot_in_scene)(L, &frames->input.pointer, at);
}

/* True when no handler cancelled it or removed the entity. */
static bool emit_drag(lua_State *L, int self, int proposed, const char *phase) {
    if (bw_is_heard(L, BW_HEARD_DRAG)) {
        lua_pushvalue(L, self);
        lua_pushvalue(L, proposed);
        lua_pushstring(L, phase);
        if (!bw_emit(L, "drag", 3))
            return false;
    }
    return ((const bw_entity *)lua_touserdata(L, self))->in_scene;
}

void bw_start_drag(lua_State *L) {
    bw_frames *frames = bw_frames_of(L);
    double at[2];
    bw_spot_in_scene(L, &frames->input.pointer, at);
    bw_entity *entity = bw_pick_draggable(bw_runtime(L)->picture, at);
    bw_check_picture(L);
    if (!entity)
        return;
    int self = bw_push_entity(L, entity);
    bw_push_given_field(L, self, BW_FIELD_SHAPE);
    if (emit_drag(L, self, self + 1, "start")) {
        follow_pointer(L, entity, frames->drag.grab);
        bw_push_given_field(L, self, BW_FIELD_SHAPE);
        bw_keep(L, &grabbed);
        frames->drag.entity = entity;
        lua_pushvalue(L, self);
        bw_keep(L, &dragged);
    }
    lua_settop(L, self - 1);
}

static void propose(lua_State *L, int self, const char *phase) {
    const bw_drag *drag = &bw_frames_of(L)->drag;
    double at[2];
    follow_pointer(L, lua_touserdata(L, self), at);
    int start = bw_push_kept(L, &grabbed);
    bw_shape moved = bw_check_shape(L, start);
    if (bw_shape_shift(&moved,
                       (double[]){at[BW_X] - drag->grab[BW_X], at[BW_Y] - drag->grab[BW_Y]}))
        bw_push_shape(L, &moved);
    int proposed = lua_gettop(L);
    if (emit_drag(L, self, proposed, phase))
        bw_set_shape(L, self, proposed);
    lua_settop(L, start - 1);
}

bool bw_drag_lags(lua_State *L) {
    const bw_frames *frames = bw_frames_of(L);
    if (!frames->drag.entity || !frames->drag.entity->in_scene)
        return false;
    double at[2];
    bw_spot_in_scene(L, &frames->input.pointer, at);
    return at[BW_X] != frames->drag.last[BW_X] || at[BW_Y] != frames->drag.last[BW_Y];
}

void bw_continue_drag(lua_State *L) {
    if (!bw_drag_lags(L))
        return;
    propose(L, bw_push_kept(L, &dragged), "move");
    lua_pop(L, 1);
}

void bw_end_drag(lua_State *L) {
    bw_drag *drag = &bw_frames_of(L)->drag;
    const bw_entity *entity = drag->entity;
    if (!entity)
        return;
    int self = bw_push_kept(L, &dragged);
    drag->entity = NULL;
    lua_pushboolean(L, false);
    bw_keep(L, &dragged);
    if (entity->in_scene)
        propose(L, self, "end");
    lua_pop(L, 1);
}

void bw_hold_dragged_body(lua_State *L) {
    const bw_entity *entity = bw_frames_of(L)->drag.entity;
    if (!entity || entity->body == BW_NO_ID)
        return;
    bw_world *core = bw_scene_of(L)->world;
    bw_id id = entity->body;
    bw_body_settings settings = bw_world_settings(core, id);
    if (settings.kind != BW_ACTOR)
        return;
    /* The very velocity that the step's gravity brings to zero. */
    double velocity[2];
    for (int axis = BW_X; axis <= BW_Y; axis++)
        velocity[axis] = 0 - bw_world_gravity(core)[axis] * settings.traits.gravity_scale *
                                 bw_frames_of(L)->seconds;
    bw_check_status(L, bw_world_set_velocity(core, id, velocity));
}
