-- Holds the man page, the completions and the rockspec to the command that they describe.
local host = require("spec.support.host")

local function built(name)
  return assert(host.read(host.program:match("^.*/") .. "packaging/" .. name))
end

local function options_in(text)
  local options = {}
  for option in text:gmatch("%f[%w-]%-%-%l[%l-]*") do
    options[option] = true
  end
  return options
end

describe("the packaging", function()
  local listed

  setup(function()
    listed = options_in(host.succeeded(host.boxwood({ "--help" })).stdout)
    assert.is_true(listed["--output"])
  end)

  it("gives each option of --help an entry in the man page, and no other", function()
    local entries = {}
    for entry in built("boxwood.1"):gmatch("\n%.TP\n([^\n]+)") do
      entries[#entries + 1] = entry:gsub("\\%-", "-")
    end
    assert.same(listed, options_in(table.concat(entries, "\n")))
  end)

  it("completes the options of --help in zsh, and no other", function()
    assert.same(listed, options_in(built("boxwood.zsh")))
  end)

  it("completes the options of --help in fish, and no other", function()
    local text = built("boxwood.fish"):gsub("\nset %-l", ""):gsub(" %-l ", " --")
    assert.same(listed, options_in(text))
  end)

  describe("for bash", function()
    local function offers(line)
      local files = {
        ["mods/a"] = "",
        ["games/a"] = "",
        ["main.lua"] = "",
        ["completion"] = built("boxwood.bash"),
        ["press_tab"] = [[. ./completion; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
          _boxwood boxwood "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"
          echo "${COMPREPLY[*]}"]],
      }
      return host.in_folder(files, function(folder)
        return host.succeeded(folder:shell("bash press_tab boxwood " .. line)).stdout
      end)
    end

    it("completes the options of --help, and no other", function()
      assert.same(listed, options_in(offers("--") .. offers("view --") .. offers("play --")))
      assert.equal("--seed --set\n", offers("export --s"))
    end)

    it("completes commands and folders, and leaves the script's arguments alone", function()
      assert.equal("view\n", offers("v"))
      assert.equal("mods\n", offers("run main.lua --mods m"))
      assert.equal("\n", offers("run main.lua -- --s"))
    end)

    it("offers one folder after new, and none of the options of run", function()
      assert.equal("games\n", offers("new g"))
      assert.equal("\n", offers("new games g"))
      assert.equal("--help\n", offers("new games --"))
    end)
  end)

  it("has a rockspec of the command's version", function()
    local version = host.boxwood({ "--version" }).stdout:match("%d[%d.]+")
    local rock = {}
    assert(loadfile(("boxwood-%s-1.rockspec"):format(version), "t", rock))()
    assert.equal(version .. "-1", rock.version)
    assert.equal(("boxwood-%s.tar.gz"):format(version), rock.source.url)
  end)
end)
