/* Handlers by event name, run by falling priority and then in the order registered. */
#ifndef BW_RUNTIME_SCENE_EVENTS_H
#define BW_RUNTIME_SCENE_EVENTS_H

#include "runtime/scene/scene.h"

/* By bw_heard, and ended by NULL. */
extern const char *const bw_heard_names[];

static inline bool bw_is_heard(const bw_scene *scene, bw_heard event) {
    return scene->handler_counts[event] > 0;
}

void bw_open_events(lua_State *L);

/* Pops the arguments and runs the handlers with them. False when one cancelled the event. */
bool bw_emit(lua_State *L, const char *event, int argument_count);

/* Turns off those whose owner or function is a mod's that is off. */
void bw_drop_orphaned_handlers(lua_State *L);

/* scene:on, scene:off and scene:emit, once `self` is checked. */
int bw_scene_on(lua_State *L);
int bw_scene_off(lua_State *L);
int bw_scene_emit(lua_State *L);

#endif
