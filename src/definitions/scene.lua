---@meta
-- The scene, its events and the pen.

---@class boxwood.Setup
---@field width? number in pixels; without it the picture fits its content
---@field height? number
---@field background? boxwood.ColorLike
---@field paper? string such as "A4", "Letter" or "A3 landscape"; it sets the size
---@field title? string
---@field gravity? boxwood.PointLike
---@field wheel? boolean asks for `wheel` events
---@field typing? boolean asks for `typed` events
---@field resizable? boolean the picture takes the window's size, and `resize` events tell of it

---@class boxwood.Handle

---@class boxwood.HandlerOptions
---@field priority? number higher runs first; 0 by default

---@class boxwood.TimerOptions
---@field real? boolean ignores `scene.paused` and `scene.time_scale`

---@alias boxwood.Ease
---| "linear"
---| "in_quad"|"out_quad"|"in_out_quad"
---| "in_cubic"|"out_cubic"|"in_out_cubic"
---| "in_quart"|"out_quart"|"in_out_quart"
---| "in_quint"|"out_quint"|"in_out_quint"
---| "in_sine"|"out_sine"|"in_out_sine"
---| "in_expo"|"out_expo"|"in_out_expo"
---| "in_circ"|"out_circ"|"in_out_circ"
---| "in_back"|"out_back"|"in_out_back"
---| "in_elastic"|"out_elastic"|"in_out_elastic"
---| "in_bounce"|"out_bounce"|"in_out_bounce"

---@class boxwood.TweenOptions
---@field ease? boxwood.Ease|(fun(time: number): number) "linear" by default
---@field real? boolean ignores `scene.paused` and `scene.time_scale`
---@field done? fun(target: any) called once the goals are reached

---@class boxwood.LoadOptions
---@field collidable? string|string[] layers, objects and classes to make bodies of
---@field art? boolean draws tiles and images as their editor does
---@field exact? boolean polygons, polylines, circles and turned shapes, in place of their bounds
---@field level? string the one level to load of a world or project; by default all

---@class boxwood.Pen
local Pen = {}

---Draws a shape in this picture alone.
---@param shape boxwood.Drawable
---@param style? boxwood.Style
function Pen:draw(shape, style) end

---Draws text whose top is at the point. `align` says which part of each line is there.
---@param point boxwood.PointLike
---@param text boxwood.Label
---@param style? boxwood.Style
function Pen:text(point, text, style) end

---What the function draws is cut to the box.
---@param box boxwood.BoxLike in the coordinates of what is drawn
---@param draw fun(pen: boxwood.Pen)
function Pen:clip(box, draw) end

---The size that `text` would give it, in scene units.
---@param text boxwood.Label
---@param style? boxwood.Style
---@return number width
---@return number height
function Pen:measure(text, style) end

---Breaks text as a label is broken, into lines that `measure` finds no wider than `width`.
---@param text boxwood.Label
---@param width number in scene units
---@param style? boxwood.Style
---@return string[] lines
function Pen:wrap(text, width, style) end

---@alias boxwood.PointerAction "down"|"up"|"move"
---@alias boxwood.DragPhase "start"|"move"|"end"
---@alias boxwood.PointerHandler fun(action: boxwood.PointerAction, point: boxwood.Point, button: integer): boolean?
---@alias boxwood.DragHandler fun(entity: boxwood.Entity, proposed: any, phase: boxwood.DragPhase): boolean?
---@alias boxwood.WorldHandler fun(item: any, other: any, normal_x: number, normal_y: number): boolean?

---@class boxwood.Pointer
---@field point boxwood.Point in scene coordinates
---@field screen boxwood.Point in the picture's pixels
---@field down boolean whether the left button is held

---@class boxwood.Scene
---@field args string[] what follows `--` on the command line
---@field seed integer what `math.random` was seeded with; read-only
---@field world boxwood.World holds the entities that have a body
---@field camera boxwood.Box the part of the scene that the picture shows
---@field shared table for values that scripts share
---@field time number seconds that the scene has run, without pauses; read-only
---@field frame integer 0 while the script loads, then counted from 1; read-only
---@field paused boolean stops time, timers, updates and the world, but not input or drawing
---@field time_scale number the speed of time, from 0 to 100; 1 by default
---@field pointer boxwood.Pointer read-only
local Scene = {}

---Sets the options that are given and keeps the others.
---@param options boxwood.Setup
function Scene:setup(options) end

---Adds a page that shows this box.
---@param box boxwood.BoxLike
function Scene:page(box) end

---As the pen's. Outside `draw`, a pixel counts as one unit.
---@param text boxwood.Label
---@param style? boxwood.Style
---@return number width
---@return number height
function Scene:measure(text, style) end

---As the pen's. Outside `draw`, a pixel counts as one unit.
---@param text boxwood.Label
---@param width number
---@param style? boxwood.Style
---@return string[] lines
function Scene:wrap(text, width, style) end

---The size of the least box that shows the label whole.
---@param label boxwood.Label
---@param fields? boxwood.Fields
---@param max_width? number
---@return boxwood.Point
function Scene:label_size(label, fields, max_width) end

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

---The text of a file in the script's folder. A path from `args` is looked for as the shell would.
---@param path string
---@param options? { encoding?: "utf-8"|"utf-16"|"windows-1252" }
---@return string? text
---@return string? message why there is none
function Scene:read(path, options) end

---Each mod that was found: those that were run in that order, and then the rest by name.
---@return boxwood.ModInfo[]
function Scene:mods() end

---Adds the entities of a saved scene, a Tiled map or world, or an LDtk project.
---@param path string
---@param options? boxwood.LoadOptions
---@return boxwood.Entity[]
function Scene:load(path, options) end

---A handler that returns false cancels the event.
---@param event string
---@param handler function
---@param options? boxwood.HandlerOptions
---@return boxwood.Handle
---@overload fun(self: boxwood.Scene, event: "start", handler: fun(), options?: boxwood.HandlerOptions): boxwood.Handle
---@overload fun(self: boxwood.Scene, event: "add"|"remove", handler: fun(entity: boxwood.Entity), options?: boxwood.HandlerOptions): boxwood.Handle
---@overload fun(self: boxwood.Scene, event: "key", handler: (fun(key: string, down: boolean): boolean?), options?: boxwood.HandlerOptions): boxwood.Handle
---@overload fun(self: boxwood.Scene, event: "pointer", handler: boxwood.PointerHandler, options?: boxwood.HandlerOptions): boxwood.Handle
---@overload fun(self: boxwood.Scene, event: "drag", handler: boxwood.DragHandler, options?: boxwood.HandlerOptions): boxwood.Handle
---@overload fun(self: boxwood.Scene, event: "wheel", handler: (fun(dx: number, dy: number): boolean?), options?: boxwood.HandlerOptions): boxwood.Handle
---@overload fun(self: boxwood.Scene, event: "typed", handler: (fun(text: string): boolean?), options?: boxwood.HandlerOptions): boxwood.Handle
---@overload fun(self: boxwood.Scene, event: "resize", handler: fun(width: number, height: number), options?: boxwood.HandlerOptions): boxwood.Handle
---@overload fun(self: boxwood.Scene, event: "update"|"late_update", handler: fun(dt: number), options?: boxwood.HandlerOptions): boxwood.Handle
---@overload fun(self: boxwood.Scene, event: "hit"|"enter"|"exit"|"crush", handler: boxwood.WorldHandler, options?: boxwood.HandlerOptions): boxwood.Handle
---@overload fun(self: boxwood.Scene, event: "draw", handler: fun(pen: boxwood.Pen, page: integer?), options?: boxwood.HandlerOptions): boxwood.Handle
function Scene:on(event, handler, options) end

---Calls the function once, in the first frame at or after that time.
---@param seconds number
---@param callback function
---@param options? boxwood.TimerOptions
---@return boxwood.Handle
function Scene:after(seconds, callback, options) end

---Calls the function repeatedly, without drift.
---@param seconds number
---@param callback function
---@param options? boxwood.TimerOptions
---@return boxwood.Handle
function Scene:every(seconds, callback, options) end

---Moves fields from their present values to the goals: numbers, colours, points and shapes.
---@param target boxwood.Entity|boxwood.Scene|table
---@param seconds number
---@param goals table
---@param options? boxwood.TweenOptions
---@return boxwood.Handle
function Scene:tween(target, seconds, goals, options) end

---Stops a handler, timer, tween or sound. Stopping twice is harmless.
---@param handle boxwood.Handle
function Scene:off(handle) end

---@param key string such as "a", "space", "left" or "pad_a"
---@return boolean held
function Scene:key_down(key) end

---A gamepad's stick, from -1 to 1, or its trigger, from 0 to 1. Without a pad it is 0.
---@param axis "left_x"|"left_y"|"right_x"|"right_y"|"left_trigger"|"right_trigger"
---@param pad? integer from 1, the default, to 8
---@return number
function Scene:axis(axis, pad) end

---After this frame, writes `storage` to the state file, if there is one.
function Scene:save() end

---After this frame, loads the script afresh. `storage` and held keys carry over.
function Scene:restart() end

---After this frame, ends cleanly.
function Scene:quit() end

---@param event string
---@param ... any passed to each handler
---@return boolean completed false when a handler cancelled it
function Scene:emit(event, ...) end
