-- The built-in blocks. Most textures are grey, and get their colour from a tint.
version(1)

local function rgb(code)
  return {math.floor(code / 65536) / 255, math.floor(code / 256) % 256 / 255, code % 256 / 255}
end

local function mix(a, b, share)
  local color = {}
  for i = 1, 3 do
    color[i] = a[i] + (b[i] - a[i]) * share
  end
  return color
end

-- The terrain asks for these by name.
for i = 1, 6 do
  local tint = mix(rgb(0x64a450), rgb(0xd0d070), (i - 1) / 5) -- from lush to dry
  block {name = "grass_" .. i, texture = "turf_side.png", top = "turf.png", tint = tint}
end
for i, code in ipairs {0x4c8440, 0x74a044, 0xd8a03c, 0xd0783c, 0xf0b4c0} do
  block {name = "leaves_" .. i, texture = "foliage.png", tint = rgb(code)}
end
block {name = "needles", texture = "foliage.png", tint = rgb(0x38684c)}
block {name = "flowers", texture = "flowers.png"}
block {name = "dirt", texture = "soil.png", tint = rgb(0x9c7854)}
block {name = "gravel", texture = "soil.png", tint = rgb(0xe0ccac)}
block {name = "sand", texture = "sand.png", tint = rgb(0xecd8a4)}
block {name = "snow", texture = "sand.png", tint = rgb(0xf0f4ff)}
block {name = "stone", texture = "rock.png", tint = rgb(0x9c9ca4)}
block {name = "slate", texture = "rock.png", tint = rgb(0x84889c)}
block {name = "log", texture = "bark.png", top = "rings.png", bottom = "rings.png", tint = rgb(0x98745c)}
block {name = "water", texture = "water.png", transparent = true}
block {name = "crystal", texture = "crystal.png", tint = rgb(0x60e0ff), emission = 2.5}

-- These are only for building.
block {name = "planks", texture = "boards.png", tint = rgb(0xd09c60)}
block {name = "bricks", texture = "bricks.png", tint = rgb(0xc86c50)}
block {name = "limestone", texture = "bricks.png", tint = rgb(0xece0c8)}
block {name = "glass", texture = "glass.png", transparent = true}
block {name = "lamp", texture = "crystal.png", tint = rgb(0xffc070), emission = 4}

item {name = "Grass", block = "grass_3"}
for _, name in ipairs {"stone", "limestone", "bricks", "planks", "log", "glass", "water", "lamp"} do
  item {name = name:sub(1, 1):upper() .. name:sub(2), block = name}
end
