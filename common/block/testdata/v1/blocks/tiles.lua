-- A script of version 1. It must always load, and must never change.
version(1)

local glazes = {red = {1, 0, 0}, grey = {0.5, 0.5, 0.5}}
for _, name in ipairs {"red", "grey"} do
  block {name = name .. "_tile", texture = "clay.png", tint = glazes[name]}
  item {block = name .. "_tile"}
end

block {
  name = "café window",
  texture = "builtin:glass.png",
  top = "clay.png",
  bottom = "builtin:boards.png",
  transparent = true,
  emission = 1.5,
}
item {name = "Glass", block = "café window"}

block {name = "stone", texture = "clay.png"}
