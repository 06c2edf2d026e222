/* Handlers by event name, run by falling priority and then in the order registered. */
#ifndef BW_RUNTIME_SCENE_EVENTS_H
#define BW_RUNTIME_SCENE_EVENTS_H

#include "bindings/lua_versions.h"

#include <stdbool.h>

void bw_open_events(lua_State *L);

/* Pops the arguments and runs the handlers with them. False when one cancelled the event. */
bool bw_emit(lua_State *L, const char *event, int argument_count);

/* scene:on, scene:off and scene:emit, once `self` is checked. */
int bw_scene_on(lua_State *L);
int bw_scene_off(lua_State *L);
int bw_scene_emit(lua_State *L);

#endif
