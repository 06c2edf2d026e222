local host = require("spec.support.host")

-- Runs the script with a state file, if any. Returns the result and the file afterwards.
local function run(script, state)
  return table.unpack(host.in_folder({ ["a.lua"] = script, ["s.json"] = state }, function(folder)
    return { folder:boxwood({ "run", "a.lua", "--state", "s.json" }), folder:read("s.json") }
  end))
end

local function saved_by(script, state)
  local result, after = run(script, state)
  host.succeeded(result)
  return after
end

local function assert_refused(script, state, message)
  local result, after = run(script, state)
  assert.are.same({ 1, state }, { result.status, after })
  assert.matches(message, result.stderr, 1, true)
end

local STATE = [=[
{
  "format": 1,
  "storage": {"runs": 1},
  "mods": {
    "zebra": {"$pairs": [[2, {"$bytes": "ff00"}], [true, 1.0]]},
    "ant": [1, 2]
  }
}
]=]

describe("storage", function()
  it("brings back every kind of plain value exactly, as a value and as a key", function()
    local values = [[
      local bytes = ""
      for byte = 0, 255 do bytes = bytes .. string.char(byte) end
      local values = { bytes, "", "$shape", "é", true, false, 3, 3.0, 0.1, 5e-324, -math.huge,
        math.mininteger, Point(1, 2, 3), Box(0.1, 0.2, 0.3, 0.4), Ray(Point(0, 0), Point(1, 2)),
        Circle(0.1, 0.2, 0.3), Path.arc({ 0, 0 }, 1, 0, 1), Box.unit():rotate(1),
        Box.unit():rotate(1):scale(0) }
    ]]
    local state = saved_by(values .. [[
      storage.values, storage.keyed = values, {}
      for i = 1, 12 do storage.keyed[i] = { [values[i] ] = i } end]])
    local again = saved_by(values .. [[
      for i, value in ipairs(values) do
        assert(storage.values[i] == value and tostring(storage.values[i]) == tostring(value))
        assert(i > 12 or storage.keyed[i][value] == i)
      end]], state)
    assert.are.equal(state, again)
  end)

  it("may be assigned afresh, or emptied with nil", function()
    assert.are.same({ new = 2 }, host.decode(saved_by("storage = { new = 2 }", STATE)).storage)
    assert.are.same({}, host.decode(saved_by("storage = nil", STATE)).storage)
  end)

  it("writes back the sections of mods that are absent", function()
    local expected = STATE:gsub('"runs": 1', '"runs": 2')
    assert.are.equal(expected, saved_by("storage.runs = storage.runs + 1", STATE))
  end)

  it("names the path of what cannot be stored, and leaves the file alone", function()
    for script, message in pairs({
      ["storage.players = { {}, { on_hit = print } }"] = "storage.players[2].on_hit: a function",
      ["storage['a b'] = scene:add(Point(0, 0))"] = 'storage["a b"]: an entity',
      ["storage.a = { b = storage }"] = "storage.a.b: it leads back",
      ["storage[true] = { [{}] = 1 }"] = "storage[true]: it has a table for a key",
      ["storage = 5"] = "storage: it must be a table, got 5",
      ["for _ = 1, 200 do storage = { storage } end"] = "nested more than 200 deep",
      ["for _ = 1, 60 do storage = { storage, storage } end"] = "over a million values repeat",
    }) do
      assert_refused(script, STATE, message)
    end
  end)

  it("refuses a damaged or newer file by name, and leaves it alone", function()
    for state, message in pairs({
      [STATE:sub(1, 30)] = "s.json:3: not valid JSON",
      ['{"format": 3}'] = "s.json: format 3 is newer",
      ['{"format": 1, "storage": {}, "versions": {}}'] = '"versions" is none of',
      ['{"format": 2, "storage": {}, "versions": {"a": "1"}}'] = "the version of a must be",
      ["[]"] = "s.json: not a state file",
      ['{"format": 1, "entities": []}'] = "s.json: not a state file",
      ['{"format": 1, "storage": 1}'] = "s.json: storage must be a table",
      ['{"format": 1, "storage": {}, "mod": {}}'] = 's.json: "mod" is none of',
      ['{"format": 1, "storage": {}, "mods": []}'] = 's.json: "mods" must be an object',
      ['{"format": 1, "storage": {}, "mods": {"a": {"$bytes": 1}}}'] = "s.json: mod a: ",
    }) do
      assert_refused("", state, message)
    end
  end)
end)

describe("a mod whose storage cannot be saved", function()
  it("is switched off, keeps what it had, and costs the scene nothing", function()
    local files = {
      ["scene.lua"] = "storage.score = 2",
      ["mods/bad/init.lua"] = "storage.level, storage.hook = 9, print",
      ["state.json"] = '{"format": 1, "storage": {"score": 1}, "mods": {"bad": {"level": 3}}}',
    }
    host.in_folder(files, function(folder)
      local result =
        folder:boxwood({ "run", "scene.lua", "--mods", "mods", "--state", "state.json" })
      assert.equal(0, result.status)
      assert.matches("bad.*cannot save storage.hook", result.stderr)
      local state = host.decode(folder:read("state.json"))
      assert.same({ 2, { level = 3 } }, { state.storage.score, state.mods.bad })
    end)
  end)
end)
