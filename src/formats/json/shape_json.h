/* Shapes as the members of a JSON object. */
#ifndef BW_FORMATS_JSON_SHAPE_JSON_H
#define BW_FORMATS_JSON_SHAPE_JSON_H

#include "bindings/values.h"
#include "formats/json/writer.h"

#include <jansson.h>

/* Writes `"type": ...` and the coordinates, without braces. */
void bw_write_shape_members(bw_json_writer *out, const bw_shape *shape);

/* Reads a shape, pushes it, and deletes its members from the object. Raises when they make none. An
 * outline lies in the value that was pushed. */
bw_shape bw_take_shape_members(lua_State *L, json_t *object);

#endif
