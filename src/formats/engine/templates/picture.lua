-- Shows index.png in the colours of palettes.png.
--
--   local picture = require("art.picture").load("art/")
--   picture:update(dt)  -- or set picture.time, in seconds
--   picture:draw(x, y)  -- and whatever else love.graphics.draw takes

local Picture = { seconds = @SECONDS@, rows = @ROWS@ }
Picture.__index = Picture

local SHADER = [[
uniform Image palettes;
uniform highp float row;

vec4 effect(vec4 tint, Image indices, vec2 uv, vec2 pixel) {
  float index = floor(Texel(indices, uv).r * 255.0 + 0.5);
  return Texel(palettes, vec2((index + 0.5) / 256.0, row)) * tint;
}
]]

function Picture.load(folder)
  folder = folder or ""
  local self = setmetatable({ time = 0 }, Picture)
  -- Indices are not light, so gamma correction must leave them alone.
  self.indices = love.graphics.newImage(folder .. "index.png", { linear = true })
  self.palettes = love.graphics.newImage(folder .. "palettes.png")
  self.indices:setFilter("nearest")
  self.palettes:setFilter("nearest")
  self.shader = love.graphics.newShader(SHADER)
  self.shader:send("palettes", self.palettes)
  return self
end

function Picture:update(dt)
  self.time = (self.time + dt) % self.seconds
end

function Picture:draw(...)
  -- The thousandth keeps rounding from putting the start of a row in the row before.
  local row = math.floor(self.time / self.seconds * self.rows + 0.001) % self.rows
  local previous = love.graphics.getShader()
  self.shader:send("row", (row + 0.5) / self.rows)
  love.graphics.setShader(self.shader)
  love.graphics.draw(self.indices, ...)
  love.graphics.setShader(previous)
end

return Picture
