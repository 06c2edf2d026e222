---@meta
-- Sound, a global of scenes and mods.

---@class boxwood.PlayOptions
---@field volume? number from 0 to 1, the default
---@field pan? number from -1, left, to 1, right; 0 by default
---@field loop? boolean repeats until `scene:off`

---@class boxwood.Sound
---@field path string of a WAV or Ogg file in the script's folder
local SoundValue = {}

---@param changes { path?: string }
---@return boxwood.Sound
function SoundValue:with(changes) end

---Starts it, over any earlier playing of it. `scene:off` takes the handle.
---@param options? boxwood.PlayOptions
---@return boxwood.Handle
function SoundValue:play(options) end

---@class boxwood.SoundType
---@overload fun(path: string): boxwood.Sound
Sound = {}

---@param path string
---@return boxwood.Sound
function Sound.new(path) end
