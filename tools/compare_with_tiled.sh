#!/bin/sh
# Draws every map in a folder with Boxwood and with Tiled's tmxrasterizer, and prints how many of
# the pixels agree. Fails if any map is under 99%, or if there is none.
# tmxrasterizer reads no project file, and so lacks the colours that one gives to classes.
# Usage: compare_with_tiled.sh BOXWOOD MAPS OUT    OUT gets both pictures and their difference.
set -eu

boxwood=$1 maps=$(cd "$2" && pwd) out=$3
OUR_MARGIN=16 LEAST_SHARE=99 TOLERANCE=3% BACKGROUND='#808080'
mkdir -p "$out"
out=$(cd "$out" && pwd)
export QT_QPA_PLATFORM=offscreen XDG_CONFIG_HOME="$out/settings"

# Neither program says where its picture begins, so each is given an empty thing at a known corner,
# before all else. A camera would not do, as it brings parallax, which tmxrasterizer leaves out.
cat > "$out/scene.lua" <<'LUA'
local map = require("boxwood.tiled").load(scene.args[1])
local cells = { Box(0, 0, map.width, map.height) }
for _, layer in ipairs(map.layers) do
  for _, tile in ipairs(layer.tiles or {}) do
    cells[#cells + 1] = tile.box
  end
end
local area = Box.of(cells)
local corner = area.min
scene:setup({ background = scene.args[2] })
for _, entity in ipairs(scene:load(scene.args[1], { art = true, exact = true })) do
  corner = Box.of({ corner, entity.shape }).min
end
local chunk = 16 * math.max(map.tile_width, map.tile_height)
local left, top = math.floor(corner.x - chunk), math.floor(corner.y - chunk)
local x, y = math.floor(area.x), math.floor(area.y)
local width, height = math.ceil(area.right) - x, math.ceil(area.bottom) - y
scene:add(Box({ min = Point(left, top), max = area.max }), { fill = "none", stroke = "none" })
local fits = math.max(x + width - left, y + height - top) <= 8000
print(fits and left or "too_large", top, x - left, y - top, width, height)
LUA
echo '<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"/>' > "$out/corner.tmx"

# (picture, margin) cuts it down to the map's own area.
cut_out() {
    convert "$1" -crop "${width}x$height+$((x + $2))+$((y + $2))" +repage -background "$BACKGROUND" -flatten "$1"
}

# (map, picture). Some releases of tmxrasterizer cannot read templates, so Tiled applies those first.
draw_with_tiled() {
    printf '{"type": "world", "maps": [{"fileName": "map.tmx"}, {"fileName": "corner.tmx", "x": %d, "y": %d},
        {"fileName": "corner.tmx", "x": %d, "y": %d}]}' \
        "$left" "$top" $((left + x + width)) $((top + y + height)) > "$out/placed.world"
    tiled --export-map tmx --detach-templates "$1" "$out/map.tmx" 2> "$out/tiled.log" &&
        tmxrasterizer --no-smoothing "$out/placed.world" "$2" 2>> "$out/tiled.log" && cut_out "$2" 0
}

find "$maps" -name '*.tmx' -o -name '*.tmj' | sort | while read -r map; do
    name=${map#"$maps"/}
    picture=$out/$(printf %s "$name" | tr / _)
    "$boxwood" run "$out/scene.lua" --trust -o "$picture.ours.png" -- "$map" "$BACKGROUND" > "$out/area" &&
        read -r left top x y width height < "$out/area" || { echo "0 1 $name" && continue; }
    [ "$left" != too_large ] || { echo "Skipped, as its picture would be scaled down: $name" >&2 && continue; }
    cut_out "$picture.ours.png" $OUR_MARGIN
    draw_with_tiled "$map" "$picture.tiled.png" || { echo "0 1 $name" && continue; }
    wrong=$(compare -metric AE -precision 12 -fuzz $TOLERANCE "$picture.ours.png" "$picture.tiled.png" "$picture.diff.png" 2>&1) || true
    echo "$((width * height - ${wrong%% *})) $((width * height)) $name"
done | awk -v least=$LEAST_SHARE '
    { agreeing += $1; all += $2; share = 100 * $1 / $2; short += share < least
      sub(/^[^ ]* [^ ]* /, ""); printf "%7.2f%%  %s\n", share, $0 }
    END { if (NR) printf "%7.2f%%  of all pixels; %d of %d maps are under %d%%\n", 100 * agreeing / all, short, NR, least
          else print "There is no .tmx or .tmj file in that folder."
          exit short > 0 || NR == 0 }'
