/* Turns an error into a report: file, line, message and the script's own frames. */
#ifndef BW_RUNTIME_LIMITS_ERROR_REPORT_H
#define BW_RUNTIME_LIMITS_ERROR_REPORT_H

#include "bindings/lua_versions.h"

static inline const char *bw_file_of_frame(const lua_Debug *frame) {
    return frame->source[0] == '@' ? frame->source + 1 : frame->short_src;
}

/* Pushes the report of the error at that absolute index, with the frames of `thread`. */
void bw_push_error_report(lua_State *L, int error, lua_State *thread);

/* Lua cuts long paths short in its messages. Reports spell out those that were noted here. */
void bw_note_script_path(lua_State *L, const char *path);

#endif
