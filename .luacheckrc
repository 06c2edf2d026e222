std = "lua54"
max_line_length = 100
exclude_files = { "build" }

local scene_globals = { "Circle", "Polygon", "Path", "Color", "Stroke", "Text", "Image", "Sound", "Point", "Box", "Line", "Ray", "Segment", "World", "layout", "version" }

files["scripts"] = { read_globals = scene_globals, globals = { "scene", "storage" } }
files["scripts/games/platformer/mods"] = { read_globals = { "mods" } }
files["scripts/embedding"] = { read_globals = { "award" } }
files["scripts/games/love"] = { std = "luajit+love" }
files["src/host/starter"] = files["scripts"]
files["spec"] = { std = "max+busted" }
files["spec/released"] = { read_globals = scene_globals, globals = { "scene", "storage", "mods" } }
files["spec/ports/love"] = { std = "luajit", globals = { "love" } }
-- Maps written out in a spec read best with an element a line.
files["spec/runtime/levels"] = { max_line_length = 140 }
files["spec/support/maps.lua"] = { max_line_length = 140 }
-- A function's type cannot be broken over lines.
files["src/bindings/bump"] = { std = "min", max_comment_line_length = false }
files["bench"] = { std = "max" }
-- Definitions declare functions without bodies.
files["src/definitions"] = {
  max_comment_line_length = false,
  unused = false,
  allow_defined_top = true,
  ignore = { "131", "241" },
}
