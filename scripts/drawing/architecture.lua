-- An architecture diagram. layout.flex sizes the boxes to their text and nests them in groups, and
-- layout.route draws the arrows again whenever a box or a group is dragged.
--   boxwood view scripts/drawing/architecture.lua
--   boxwood run scripts/drawing/architecture.lua -o architecture.pdf

local INK, TITLE_HEIGHT, PADDING = "#334155", 18, 18
local PALETTES = {
  client = { fill = "#dbeafe", stroke = "#3b82f6" },
  service = { fill = "#dcfce7", stroke = "#22a355" },
  store = { fill = "#fef3c7", stroke = "#d99a0b" },
  outside = { fill = "#f3e8ff", stroke = "#a855f7" },
}

---@param palette string
---@param name string
---@param detail string
---@return boxwood.FlexNode
local function part(palette, name, detail)
  local label = Text(
    { Text(name, { bold = true }), Text("\n" .. detail, { size = 11 }) },
    { size = 13 }
  )
  local look = { label = label, text_color = "#0f172a", radius = 6, z = 2 }
  look.fill, look.stroke = PALETTES[palette].fill, PALETTES[palette].stroke
  return {
    name = name,
    look = look,
    padding = { 4, 8 },
    measure = function(max_width)
      return scene:label_size(label, nil, max_width)
    end,
  }
end

---@param name string
---@param node boxwood.FlexNode its children, and perhaps a direction
---@return boxwood.FlexNode
local function group(name, node)
  node.name, node.direction, node.gap = name, node.direction or "column", { 30, 56 }
  node.padding, node.justify_content = { PADDING + TITLE_HEIGHT, PADDING, PADDING }, "space-around"
  node.look = { fill = "#64748b12", stroke = "#cbd5e1", radius = 10, tags = "group" }
  return node
end

local DIAGRAM = {
  padding = 24,
  gap = 56,
  align_items = "center",
  group("Clients", {
    part("client", "Web shop", "browser"),
    part("client", "Mobile app", "iOS and Android"),
    part("client", "Back office", "staff only"),
  }),
  group("Production cluster", {
    direction = "row",
    group("Edge", {
      part("service", "Gateway", "TLS, rate limits"),
      part("service", "Sign-in", "sessions and tokens"),
    }),
    group("Services", {
      part("service", "Catalogue", "products and prices"),
      part("service", "Basket", "one for each visitor"),
      part("service", "Orders", "checkout"),
      part("service", "Shipping", "labels and tracking"),
    }),
    group("Data", {
      part("store", "Search index", "rebuilt nightly"),
      part("store", "Cache", "in memory"),
      part("store", "Database", "with two replicas"),
      part("store", "Event log", "kept for a week"),
    }),
  }),
  group("Partners", {
    part("outside", "Mail", "receipts"),
    part("outside", "Accounts", "invoices and tax"),
    part("outside", "Carrier", "parcels"),
  }),
}

-- stylua: ignore
local ARROWS = {
  { "Web shop", "Gateway" }, { "Mobile app", "Gateway" }, { "Back office", "Sign-in" },
  { "Gateway", "Sign-in" }, { "Gateway", "Catalogue" }, { "Gateway", "Basket" },
  { "Gateway", "Orders" }, { "Catalogue", "Search index" }, { "Catalogue", "Cache" },
  { "Basket", "Cache" }, { "Orders", "Basket" }, { "Orders", "Database" },
  { "Orders", "Event log" }, { "Event log", "Accounts" }, { "Event log", "Shipping" },
  { "Event log", "Mail" }, { "Shipping", "Carrier" }, { "Database", "Database" },
}

local boxes = layout.flex(DIAGRAM)
scene:setup { width = math.ceil(boxes[1].width), height = math.ceil(boxes[1].height) }
scene:setup { background = "white", title = "A web shop" }

local entities, positions, members = {}, {}, {}

---@param node boxwood.FlexNode
---@return boxwood.Entity[] children
local function add_children(node)
  local children = {}
  for i, child in ipairs(node) do
    child.look.name, child.look.draggable = child.name, true
    children[i] = scene:add(boxes[child], child.look)
    entities[#entities + 1], positions[child.name] = children[i], #entities + 1
    members[children[i]] = add_children(child)
  end
  return children
end
add_children(DIAGRAM)

local links = {}
for i, ends in ipairs(ARROWS) do
  links[i] = { positions[ends[1]], positions[ends[2]] }
  local stroke = Stroke { color = INK, arrow = "end" }
  scene:add(Path { 0, 0 }, { tags = "arrow", stroke = stroke, radius = 6, z = 1 })
end

local TITLE = { font_size = 12, text_color = "#64748b" }

---@param entity boxwood.Entity a group
---@return boxwood.Box
local function title_box(entity)
  local corner = entity.shape.min + Point(12, 9)
  return Box(corner.x, corner.y, scene:measure(entity.name, TITLE))
end

---Grows each group to hold its members, and keeps the arrows off the groups' titles.
local function reroute()
  local shapes = {}
  for i = #entities, 1, -1 do -- members come after their group
    for _, member in ipairs(members[entities[i]]) do
      local room = member.shape:inflate(PADDING)
      entities[i].shape = entities[i].shape:union(room):union(room:offset(0, -TITLE_HEIGHT))
    end
    shapes[i] = entities[i].shape
  end
  for entity in scene:each("group") do
    shapes[#shapes + 1] = title_box(entity)
  end
  local next_arrow = scene:each("arrow")
  for _, path in ipairs(layout.route(shapes, links, { spacing = 8 })) do
    next_arrow().shape = path
  end
end
reroute()

---@param entity boxwood.Entity
---@param way boxwood.Point
local function move(entity, way)
  entity.shape = entity.shape:offset(way)
  for _, member in ipairs(members[entity]) do
    move(member, way)
  end
end

scene:on("drag", function(entity, proposed, phase)
  if phase ~= "start" then
    move(entity, proposed.center - entity.shape.center)
    reroute()
    return false
  end
end)

scene:on("draw", function(pen)
  for entity in scene:each("group") do
    pen:text(title_box(entity).min, entity.name, TITLE)
  end
end)
