-- Run this folder with `love FOLDER`. To use the picture in a game, see picture.lua.

local WIDTH, HEIGHT = @WINDOW_WIDTH@, @WINDOW_HEIGHT@
local picture

function love.load()
  love.window.setMode(WIDTH, HEIGHT, { resizable = true })
  love.window.setTitle("Ingle picture")
  picture = require("picture").load()
end

function love.update(dt)
  picture:update(dt)
end

function love.draw()
  local width, height = love.graphics.getDimensions()
  local zoom = math.min(width / WIDTH, height / HEIGHT)
  if zoom > 1 then zoom = math.floor(zoom) end
  local x, y = math.floor((width - WIDTH * zoom) / 2), math.floor((height - HEIGHT * zoom) / 2)
  picture:draw(x, y, 0, zoom * @SCALE_X@, zoom * @SCALE_Y@)
end

function love.keypressed(key)
  if key == "escape" then love.event.quit() end
end
