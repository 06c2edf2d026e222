-- Runs the set-up on pretend machines, whose PATH holds nothing but what a spec puts there.
local host = require("spec.support.host")

local BUILD_PACKAGES = "gcc libc6-dev pkg-config liblua5.4-dev libcairo2-dev libpango1.0-dev"
  .. " libpng-dev libturbojpeg0-dev libjansson-dev libexpat1-dev zlib1g-dev libzstd-dev"
local INSTALL = "apt-get install -y --no-install-recommends "

-- Programs in repository/ reach PATH when the pretend apt-get installs anything.
local PROGRAMS = {
  ["apt-get"] = [[echo "apt-get $*" >>log
    [ "$1" = update ] || PATH=$REAL_PATH cp repository/* bin]],
  sudo = [[echo sudo >>log; exec "$@"]],
  id = "echo 0",
  cc = [[PATH=$REAL_PATH exec cc "$@"]],
  ["pkg-config"] = "true",
  ["fc-list"] = "echo DejaVuSans.ttf",
}

local function add_program(folder, path, body)
  folder:write(path, "#!/bin/sh\n" .. body .. "\n")
  host.succeeded(folder:shell("chmod +x " .. path))
end

-- `installed` lists names from PROGRAMS, and maps other names to the scripts that stand for them.
local function on_machine(installed, command, files)
  return host.in_folder(files or {}, function(folder)
    for _, name in ipairs({ "cc", "pkg-config", "fc-list" }) do
      add_program(folder, "repository/" .. name, PROGRAMS[name])
    end
    add_program(folder, "bin/id", PROGRAMS.id)
    add_program(folder, "bin/echo", [[echo "$@"]]) -- make runs it without a shell
    for key, value in pairs(installed) do
      local name = type(key) == "number" and value or key
      add_program(folder, "bin/" .. name, name == key and value or PROGRAMS[name])
    end
    local result = folder:shell(
      ([[
      cp -R %s/Makefile %s/tools . &&
      for name in sh env make ln mkdir rm cmp uname getconf ar od sed; do
        ln -s "$(command -v $name)" bin
      done &&
      env -i REAL_PATH="$PATH" PATH="$PWD/bin" %s]]):format(
        host.quote(host.root),
        host.quote(host.root),
        command
      )
    )
    result.log = folder:read("log")
    return result
  end)
end

local function assert_stopped(result, text)
  assert.equal(1, result.status)
  assert.matches(text, result.stderr, 1, true)
end

describe("the set-up", function()
  local setup = "sh tools/setup.sh build"

  it("does nothing when nothing is missing", function()
    local result = on_machine({ "apt-get", "cc", "pkg-config" }, setup)
    assert.same({ status = 0, stdout = "", stderr = "" }, result)
  end)

  it("names what is missing and installs it with apt", function()
    local result = host.succeeded(on_machine({ "apt-get", "sudo" }, setup))
    assert.equal("Missing packages: " .. BUILD_PACKAGES .. "\n", result.stderr)
    assert.equal("apt-get update\n" .. INSTALL .. BUILD_PACKAGES .. "\n", result.log)
  end)

  it("installs only what is missing", function()
    local machine = { "apt-get", "cc", ["pkg-config"] = '[ "$2" != cairo ]' }
    local result = host.succeeded(on_machine(machine, setup))
    assert.equal("apt-get update\n" .. INSTALL .. "libcairo2-dev\n", result.log)
  end)

  it("goes through sudo when not root", function()
    local result = host.succeeded(on_machine({ "apt-get", "sudo", id = "echo 1000" }, setup))
    assert.equal("sudo\napt-get update\nsudo\n" .. INSTALL .. BUILD_PACKAGES .. "\n", result.log)
  end)

  it("says what root must run when there is no sudo", function()
    local result = on_machine({ "apt-get", id = "echo 1000" }, setup)
    assert_stopped(result, "As root, run this")
    assert.is_nil(result.log)
  end)

  it("only prints the command with NO_INSTALL=1", function()
    local result = on_machine({ "apt-get", "sudo", id = "echo 1000" }, "NO_INSTALL=1 " .. setup)
    assert_stopped(result, "  sudo apt-get install " .. BUILD_PACKAGES .. "\n")
    assert.is_nil(result.log)
  end)

  for _, case in ipairs({
    {
      "dnf",
      "  sudo dnf install gcc pkgconf-pkg-config lua-devel cairo-devel pango-devel"
        .. " libpng-devel turbojpeg-devel jansson-devel expat-devel zlib-devel libzstd-devel\n",
    },
    {
      "pacman",
      "  sudo pacman -S --needed gcc pkgconf lua54 cairo pango libpng libjpeg-turbo"
        .. " jansson expat zlib zstd\n",
    },
    {
      "brew",
      "  brew install gcc pkgconf lua@5.4 cairo pango libpng jpeg-turbo jansson expat zlib zstd\n",
    },
  }) do
    it("prints the command for " .. case[1] .. " and stops", function()
      local result = on_machine({ [case[1]] = "echo ran >>log", id = "echo 1000" }, setup)
      assert_stopped(result, case[2])
      assert.is_nil(result.log)
    end)
  end

  it("gives Debian's names where it knows no package manager", function()
    assert_stopped(on_machine({}, setup), BUILD_PACKAGES .. "\nThose are Debian's names")
  end)

  it("fails when apt does, or when what it installed is of no use", function()
    assert_stopped(on_machine({ ["apt-get"] = "exit 100" }, setup), "could not install: gcc")
    assert_stopped(on_machine({ "apt-get" }, "CC=absent " .. setup), "still not usable: gcc")
  end)
end)

describe("make", function()
  local project = {
    ["src/boxwood.h"] = "",
    ["src/embedded.h"] = host.read("src/embedded.h"),
    ["src/definitions/none.lua"] = "",
    ["src/host/starter/none.lua"] = "",
    ["src/host/starter/spec/none.lua"] = "",
    ["src/testing/finder.c"] = "int finder = 1;\n",
    ["src/formats/levels/none.lua"] = "",
    ["src/bindings/bump/none.lua"] = "",
    ["src/geometry/one.c"] = "int one = 1;\n",
    ["src/host/options.c"] = "int options = 1;\n",
    ["src/host/main.c"] = '#include <stdio.h>\nint main(void) { puts("drawn"); }\n',
  }

  it("run installs, builds and draws in one go on a bare machine", function()
    local result = host.succeeded(on_machine({ "apt-get" }, "make run", project))
    assert.matches(BUILD_PACKAGES .. " fontconfig fonts-dejavu-core\n", result.log, 1, true)
    assert.matches("drawn\nThe picture is in build/calendar.png\n", result.stdout, 1, true)
  end)

  describe("without SDL2", function()
    -- Installing anything replaces this pkg-config with one that has every library.
    local machine = { "apt-get", "cc", "fc-list", ["pkg-config"] = '[ "$2" != sdl2 ]' }
    local windowed = {
      ["src/host/window/name.c"] = 'const char *name = "window";\n',
      ["src/host/options.c"] = "int options = 1;\n",
      ["src/host/main.c"] = [[
        #include <stdio.h>
        #ifdef BW_HAS_WINDOW
        extern const char *name;
        #else
        const char *name = "no window";
        #endif
        int main(int count, char **words) { printf("%s: %s %s\n", name, words[1], words[2]); }
      ]],
    }
    for name, bytes in pairs(project) do
      windowed[name] = windowed[name] or bytes
    end

    it("run leaves the window out, and installs nothing", function()
      local result = host.succeeded(on_machine(machine, "make run", windowed))
      assert.matches("\nno window: run scripts/drawing/calendar.lua\n", result.stdout, 1, true)
      assert.is_nil(result.log)
    end)

    it("view installs it, builds again with the window and opens a scene", function()
      local command = "sh -c 'make && make view && make view SCENE=mine.lua'"
      local result = host.succeeded(on_machine(machine, command, windowed))
      assert.equal("apt-get update\n" .. INSTALL .. "libsdl2-dev\n", result.log)
      assert.matches("\nwindow: view scripts/geometry/point_and_box.lua\n", result.stdout, 1, true)
      assert.matches("\nwindow: view mine.lua\n", result.stdout, 1, true)
    end)
  end)

  it("alone installs nothing", function()
    local result = on_machine({ "apt-get" }, "make", project)
    assert.equal(2, result.status)
    assert.is_nil(result.log)
  end)

  local function with_sources(use)
    host.in_folder(project, function(folder)
      local copy = 'root=%s && cp -R "$root/Makefile" "$root/tools" "$root/packaging" .'
      host.succeeded(folder:shell(copy:format(host.quote(host.root))))
      use(folder, function(arguments)
        return folder:shell('env -i PATH="$PATH" make -s ' .. arguments)
      end)
    end)
  end

  it("install honours PREFIX and DESTDIR, and uninstall leaves no file", function()
    with_sources(function(folder, make)
      local function files_after(target)
        host.succeeded(make(target .. [[ PREFIX=/opt DESTDIR="it's a stage"]]))
        local list = "cd it*stage && find . ! -type d | LC_ALL=C sort"
        return host.succeeded(folder:shell(list)).stdout
      end
      local expected = {
        "./opt/bin/boxwood\n",
        "./opt/include/boxwood.h\n",
        "./opt/lib/libboxwood.a\n",
        "./opt/lib/libboxwood.so\n",
        "./opt/lib/libboxwood.so.0\n",
        "./opt/lib/lua/5.4/boxwood.so\n",
        "./opt/lib/lua/5.4/boxwood_scene.so\n",
        "./opt/lib/pkgconfig/boxwood.pc\n",
        "./opt/share/bash-completion/completions/boxwood\n",
        "./opt/share/boxwood/definitions/none.lua\n",
        "./opt/share/fish/vendor_completions.d/boxwood.fish\n",
        "./opt/share/man/man1/boxwood.1\n",
        "./opt/share/zsh/site-functions/_boxwood\n",
      }
      assert.equal(table.concat(expected), files_after("install"))
      assert.equal("", files_after("uninstall"))
      local jit = " LUA_VERSION=jit LUA_CFLAGS="
      assert.equal("./opt/lib/lua/5.1/boxwood.so\n", files_after("install" .. jit))
      files_after("install")
      assert.equal(table.concat(expected), files_after("uninstall" .. jit))
    end)
  end)

  it("install tells pkg-config the PREFIX, spaces and all, and not DESTDIR", function()
    with_sources(function(folder, make)
      host.succeeded(make("install PREFIX='/my games' DESTDIR=stage"))
      local ask = "PKG_CONFIG_PATH='stage/my games/lib/pkgconfig' pkg-config --libs boxwood"
      assert.matches("^%-L/my\\ games/lib .*%-lboxwood", host.succeeded(folder:shell(ask)).stdout)
    end)
  end)

  it("install refuses a PREFIX that is not a whole path", function()
    with_sources(function(_, make)
      local result = make("install PREFIX=local DESTDIR=stage/")
      assert.equal(2, result.status)
      assert.matches("PREFIX must be a whole path", result.stderr, 1, true)
    end)
  end)
end)
