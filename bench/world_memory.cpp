// Runs a script, and passes it a function that counts every byte held through the allocator that
// Lua and the core share. The script requires the module, so that any build can be measured.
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

} // namespace

int main(int argc, char **argv) {
    if (argc != 2)
        return EXIT_FAILURE;
    size_t held = 0;
    lua_State *L = lua_newstate(allocate, &held);
    luaL_openlibs(L);
    bool failed = luaL_loadfile(L, argv[1]);
    if (!failed) {
        lua_pushcfunction(L, bytes_held);
        failed = lua_pcall(L, 1, 0, 0);
    }
    if (failed)
        fprintf(stderr, "%s\n", lua_tostring(L, -1));
    lua_close(L);
    return failed;
}
