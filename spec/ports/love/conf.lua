-- The example's own settings.
dofile(arg[2] .. "/conf.lua")
