-- Starts busted in this Lua: the busted command may start another version.
require("busted.runner")({ standalone = false })
