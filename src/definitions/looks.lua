---@meta
-- Colours, strokes, texts and images.

---A CSS colour name, `"none"`, hex such as `"#ff8800"`, a `Color`, or a list of its parts.
---@alias boxwood.ColorLike string|boxwood.Color|number[]

---Each part is from 0 to 1.
---@class boxwood.Color
---@field r number
---@field g number
---@field b number
---@field a number
local ColorValue = {}

---@param changes { r: number?, g: number?, b: number?, a: number? }
---@return boxwood.Color
function ColorValue:with(changes) end

---The colour that share of the way to the other.
---@param other boxwood.ColorLike
---@param share number
---@return boxwood.Color
function ColorValue:lerp(other, share) end

---@class boxwood.ColorType
---@overload fun(r: number|boxwood.ColorLike, g?: number, b?: number, a?: number): boxwood.Color
Color = {}

---@param r number|boxwood.ColorLike
---@param g? number
---@param b? number
---@param a? number
---@return boxwood.Color
function Color.new(r, g, b, a) end

---@class boxwood.StrokeOptions
---@field color? boxwood.ColorLike ink by default
---@field dash? number[]|false lengths in scene units, drawn and left out in turn
---@field arrow? "start"|"end"|"both"|false
---@field cap? "butt"|"round"|"square"
---@field join? "miter"|"round"|"bevel"

---@class boxwood.Stroke: boxwood.StrokeOptions
local StrokeValue = {}

---@param changes boxwood.StrokeOptions
---@return boxwood.Stroke
function StrokeValue:with(changes) end

---@class boxwood.StrokeType
---@overload fun(options?: boxwood.StrokeOptions): boxwood.Stroke
Stroke = {}

---@param options? boxwood.StrokeOptions
---@return boxwood.Stroke
function Stroke.new(options) end

---@alias boxwood.Label string|number|boxwood.Text
---@alias boxwood.Content boxwood.Label|boxwood.Label[]

---What a text leaves out comes from the text around it, and then from the entity.
---@class boxwood.TextOptions
---@field font? string a family, or a .ttf or .otf file in the script's folder
---@field size? number in scene units
---@field bold? boolean
---@field italic? boolean
---@field color? boxwood.ColorLike
---@field angle? number radians, clockwise
---@field valign? "top"|"middle"|"bottom"

---@class boxwood.TextChanges: boxwood.TextOptions
---@field content? boxwood.Content

---@class boxwood.Text: boxwood.TextChanges
---@field plain string all of its characters, without their styles
local TextValue = {}

---@param changes boxwood.TextChanges
---@return boxwood.Text
function TextValue:with(changes) end

---@class boxwood.TextType
---@overload fun(content: boxwood.Content, options?: boxwood.TextOptions): boxwood.Text
Text = {}

---@param content boxwood.Content
---@param options? boxwood.TextOptions
---@return boxwood.Text
function Text.new(content, options) end

---@class boxwood.ImageOptions
---@field part? boxwood.BoxLike|false the pixels of the file that it shows; all by default
---@field flip_x? boolean
---@field flip_y? boolean
---@field angle? number radians, clockwise
---@field tint? boxwood.ColorLike|false multiplies each pixel
---@field smooth? boolean
---@field tile? boolean|boxwood.PointLike repeats it at a unit a pixel, or at this size

---@class boxwood.ImageChanges: boxwood.ImageOptions
---@field path? string of a PNG or JPEG file in the script's folder

---@class boxwood.Image: boxwood.ImageChanges
---@field width integer in pixels
---@field height integer
local ImageValue = {}

---@param changes boxwood.ImageChanges
---@return boxwood.Image
function ImageValue:with(changes) end

---@param box boxwood.BoxLike in whole pixels from this image's corner
---@return boxwood.Image
function ImageValue:crop(box) end

---Cuts it into frames of that size, row by row.
---@param width integer
---@param height integer
---@return boxwood.Image[]
function ImageValue:frames(width, height) end

---@class boxwood.ImageType
---@overload fun(path: string, options?: boxwood.ImageOptions): boxwood.Image
Image = {}

---@param path string
---@param options? boxwood.ImageOptions
---@return boxwood.Image
function Image.new(path, options) end
