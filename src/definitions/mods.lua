---@meta

---What each mod's `init.lua` returned, by the mod's name: an empty table if it returned nothing,
---and nil while the mod is not loaded or once it is switched off. `pairs` gives them in the order
---loaded. Its entries cannot be assigned.
---@type table<string, table?>
mods = {}
