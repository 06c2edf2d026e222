-- The Lua module alone, which needs only make, a C compiler and Lua's headers: luarocks make
rockspec_format = "3.0"
package = "boxwood"
version = "0.1.0-1"

-- The archive of `make dist`. LuaRocks demands the field, but `luarocks make` does not read it.
source = { url = "boxwood-0.1.0.tar.gz" }

description = {
  summary = "Geometry, layout, a spatial index and swept movement, with a stand-in for bump.lua",
  license = "MIT",
}

-- 5.1 stands for LuaJIT 2.1.
dependencies = { "lua >= 5.1, ~= 5.2, ~= 5.3, < 5.6" }

build = {
  type = "make",
  build_target = "rock",
  install_target = "install-module",
  variables = {
    BUILD = "build/rock",
    CFLAGS = "$(CFLAGS)",
    LUA_CFLAGS = '-I"$(LUA_INCDIR)"',
    LUA_INCDIR = "$(LUA_INCDIR)",
    LUA_MODULE_DIR = "$(LIBDIR)",
    PKG_CONFIG = "false",
    DESTDIR = "",
  },
}
