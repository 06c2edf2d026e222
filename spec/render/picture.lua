-- Reads the pixels of a PNG that Cairo wrote: 8 bits a channel, RGB or RGBA, not interlaced.
local host = require("spec.support.host")

local Picture = {}
Picture.__index = Picture

-- gzip inflates the zlib stream once it has gzip's header; its complaint of no checksum is moot.
local function inflate(stream)
  local wrapped = "\x1F\x8B\8\0\0\0\0\0\0\3" .. stream:sub(3, -5) .. ("\0"):rep(8)
  return host.in_folder({}, function(folder)
    return folder:shell("gzip -dc", wrapped).stdout
  end)
end

local function predict(filter, left, up, corner)
  if filter < 4 then
    return ({ [0] = 0, left, up, math.floor((left + up) / 2) })[filter]
  end
  local best, estimate = left, left + up - corner
  for _, other in ipairs({ up, corner }) do
    best = math.abs(estimate - other) < math.abs(estimate - best) and other or best
  end
  return best
end

function Picture.decode(png)
  local width, height, _, color_type = string.unpack(">I4I4BB", png, 17)
  local pieces, at = {}, 9
  while at < #png do
    local length, kind = string.unpack(">I4c4", png, at)
    pieces[#pieces + 1] = kind == "IDAT" and png:sub(at + 8, at + 7 + length) or nil
    at = at + length + 12
  end
  local bytes, step = inflate(table.concat(pieces)), color_type == 6 and 4 or 3
  local rows = { [-1] = {} }
  for y = 0, height - 1 do
    local row, above, start = {}, rows[y - 1], y * (width * step + 1) + 1
    for i = 1, width * step do
      local guess =
        predict(bytes:byte(start), row[i - step] or 0, above[i] or 0, above[i - step] or 0)
      row[i] = (bytes:byte(start + i) + guess) % 256
    end
    rows[y] = row
  end
  return setmetatable({ width = width, height = height, step = step, rows = rows }, Picture)
end

-- As hex digits, with alpha if the picture has it.
function Picture:at(x, y)
  local first = x * self.step + 1
  return ("%02x"):rep(self.step):format(table.unpack(self.rows[y], first, first + self.step - 1))
end

-- How many pixels differ visibly.
function Picture:differences(other)
  local count = 0
  for y = 0, self.height - 1 do
    for x = 0, self.width - 1 do
      local most = 0
      for channel = 1, 3 do
        local ours, theirs =
          self.rows[y][x * self.step + channel], other.rows[y][x * other.step + channel]
        most = math.max(most, math.abs(ours - theirs))
      end
      count = count + (most > 48 and 1 or 0)
    end
  end
  return count
end

return Picture
