/* What a spec needs of a runtime beyond boxwood.h. */
#ifndef BW_TESTING_INSIDE_H
#define BW_TESTING_INSIDE_H

#include "base/text.h"
#include "host/bytes.h"

/* Runs the code as the scene script's own. The parcel holds its arguments, and then its results. */
boxwood_status bw_evaluate(boxwood_runtime *runtime, bw_text code, bw_bytes *parcel);

/* What its Lua state holds. */
int bw_kilobytes_held(const boxwood_runtime *runtime);

#endif
