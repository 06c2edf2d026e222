---@meta boxwood.scene

---One thing that is painted, in the picture's pixels.
---@class boxwood.Mark
---@field kind "box"|"circle"|"line"|"text"|"slope"|"polygon"|"path"|"image"
---@field name? string of the entity, on its first mark
---@field x1 number
---@field y1 number
---@field x2? number not for a circle or text
---@field y2? number
---@field fill? string "#rrggbb", or "#rrggbbaa" if it is see-through
---@field stroke? string
---@field stroke_width? number
---@field clip? boxwood.Box
---@field radius? number of a circle, or of a box's corners
---@field points? number[] x and y in turn, of a polygon or path
---@field floor_y1? number where a slope's floor begins
---@field floor_y2? number
---@field text? string one line
---@field font_size? number
---@field align? "left"|"center"|"right"
---@field angle? number of text or an image
---@field image? string the name of the file
---@field part? boxwood.Box what is shown of that file
---@field flip_x? boolean
---@field flip_y? boolean

---A scene that is played without a window. An error in the scene or a mod raises.
---@class boxwood.Game
local Game = {}

---@param frames? integer 1 by default
---@return boolean running false once the scene has quit
function Game:step(frames) end

---Presses or releases a key, for the next frame.
---@param name string
---@param down boolean
function Game:key(name, down) end

---Sends a pointer event, in the scene's coordinates, for the next frame.
---@param action "down"|"up"|"move"
---@param x number
---@param y number
---@param button? integer 1 left, which is the default, 2 right or 3 middle
function Game:pointer(action, x, y, button) end

---Tilts a gamepad's stick or trigger, from the next frame until it is set again.
---@param name "left_x"|"left_y"|"right_x"|"right_y"|"left_trigger"|"right_trigger"
---@param value number from -1 to 1
---@param pad? integer 1 by default
function Game:axis(name, value, pad) end

---Turns the wheel, for the next frame.
---@param dx number
---@param dy number
function Game:wheel(dx, dy) end

---Types text, for the next frame.
---@param text string
function Game:typed(text) end

---Resizes the picture, for the next frame.
---@param width number
---@param height number
function Game:resize(width, height) end

---Plays a recording to its end.
---@param path string
---@return boolean running false once the scene has quit
function Game:replay(path) end

---Fires the draw event, and lists what is in view from back to front.
---@return boxwood.Mark[]
function Game:draw() end

---Runs a chunk among the scene script's globals. Its arguments and results are copied.
---@param code string
---@param ... any plain data, shapes and looks
---@return any ...
function Game:eval(code, ...) end

---Frees the scene. Closing twice is harmless.
function Game:close() end

---For specs, in stock Lua 5.4.
---@class boxwood.Testing
local testing = {}

---Loads and starts a scene.
---@param path string a script, a folder with a main.lua, a level or a saved scene
---@param options? { mods?: string|string[], set?: string[], seed?: integer, args?: (string|number)[], storage?: table, trust?: boolean, time_limit?: number }
---@return boxwood.Game
function testing.open(path, options) end

return testing
