---@meta
-- The scene, its events and the pen.

---@class boxwood.Setup
---@field width? number in pixels; without it the picture fits its content
---@field height? number
---@field background? boxwood.Color
---@field title? string
---@field gravity? boxwood.PointLike

---@class boxwood.Handle

---@class boxwood.HandlerOptions
---@field priority? number higher runs first; 0 by default

---@class boxwood.Pen
local Pen = {}

---Draws a shape in this picture alone.
---@param shape boxwood.Drawable
---@param style? boxwood.Style
function Pen:draw(shape, style) end

---Draws text whose top is at the point. `align` says which part of each line is there.
---@param point boxwood.PointLike
---@param text string|number
---@param style? boxwood.Style
function Pen:text(point, text, style) end

---The size that `text` would give it, in scene units.
---@param text string|number
---@param style? boxwood.Style
---@return number width
---@return number height
function Pen:measure(text, style) end

---@class boxwood.Scene
---@field args string[] what follows `--` on the command line
---@field world boxwood.World holds the entities that have a body
---@field camera boxwood.Box the part of the scene that the picture shows
---@field shared table for values that scripts share
local Scene = {}

---Sets the options that are given and keeps the others.
---@param options boxwood.Setup
function Scene:setup(options) end

---@param shape boxwood.Drawable
---@param fields? boxwood.Fields
---@return boxwood.Entity
function Scene:add(shape, fields) end

---The first entity of that name.
---@param name string
---@return boxwood.Entity?
function Scene:find(name) end

---Visits entities in the order added. Adding and removing meanwhile is safe.
---@param tag? string
---@return fun(): boxwood.Entity
function Scene:each(tag) end

---@param entity any
---@return boolean
function Scene:has(entity) end

---The frontmost visible entity at a point of the scene.
---@param point boxwood.PointLike
---@return boxwood.Entity?
function Scene:pick(point) end

---Removing twice is harmless.
---@param entity boxwood.Entity
function Scene:remove(entity) end

---Removes every entity. Handlers and the set-up stay.
function Scene:clear() end

---The text of a file in the script's folder.
---@param path string
---@return string? text
---@return string? message why there is none
function Scene:read(path) end

---Adds the entities of a saved scene.
---@param path string
---@return boxwood.Entity[]
function Scene:load(path) end

---A handler that returns false cancels the event.
---@param event string
---@param handler function
---@param options? boxwood.HandlerOptions
---@return boxwood.Handle
function Scene:on(event, handler, options) end

---@param handle boxwood.Handle
function Scene:off(handle) end

---@param event string
---@param ... any passed to each handler
---@return boolean completed false when a handler cancelled it
function Scene:emit(event, ...) end
