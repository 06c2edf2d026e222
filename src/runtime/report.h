/* Turns an error into a report: file, line, message and the script's own frames. */
#ifndef BW_RUNTIME_REPORT_H
#define BW_RUNTIME_REPORT_H

#include "bindings/lua_versions.h"

/* A message handler for lua_pcall. */
int bw_report_error(lua_State *L);

/* Lua cuts long paths short in its messages. Reports spell out those that were noted here. */
void bw_note_script_path(lua_State *L, const char *path);

#endif
