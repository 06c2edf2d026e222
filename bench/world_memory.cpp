// Counts every byte that a world holds, through the allocator that Lua and the core share.
#include "boxwood.h"

#include <cstdio>
#include <cstdlib>
#include <lua.hpp>

namespace {

void *allocate(void *held, void *block, size_t old_size, size_t size) {
    *static_cast<size_t *>(held) += size - (block ? old_size : 0);
    if (size)
        return realloc(block, size);
    free(block);
    return nullptr;
}

int bytes_held(lua_State *L) {
    for (int pass = 0; pass < 2; pass++) // the first only finalizes
        lua_gc(L, LUA_GCCOLLECT);
    void *held;
    lua_getallocf(L, &held);
    lua_pushinteger(L, *static_cast<lua_Integer *>(held));
    return 1;
}

const char *const script = R"(
  local count = 100000
  local makers = {
    { "tables", function() return {} end },
    { "strings", tostring },
    { "integers", math.tointeger },
  }
  for _, maker in ipairs(makers) do
    local items = {}
    for i = 1, count do items[i] = maker[2](i) end
    math.randomseed(1)
    local before, world = bytes_held(), boxwood.World()
    for _, item in ipairs(items) do
      world:add(item, math.random(15811), math.random(15811), math.random(4, 32), math.random(4, 32))
    end
    world:query(0, 0, 128, 128)
    print(maker[1] .. " " .. (bytes_held() - before) / #world)
  end
)";

} // namespace

int main() {
    size_t held = 0;
    lua_State *L = lua_newstate(allocate, &held);
    luaL_openlibs(L);
    luaL_requiref(L, "boxwood", luaopen_boxwood, 1);
    lua_register(L, "bytes_held", bytes_held);
    bool failed = luaL_dostring(L, script);
    if (failed)
        fprintf(stderr, "%s\n", lua_tostring(L, -1));
    lua_close(L);
    return failed;
}
