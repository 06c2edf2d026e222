/* Images and fonts, from the folder of whichever script is running. */
#ifndef BW_RUNTIME_SANDBOX_MEDIA_H
#define BW_RUNTIME_SANDBOX_MEDIA_H

#include "runtime/limits/owners.h"

void bw_open_media(lua_State *L);

/* With NULL, the owner can open no more, and no longer keeps what it has opened. */
void bw_set_media_folder(lua_State *L, bw_owner owner, const char *folder);

#endif
