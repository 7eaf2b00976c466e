-- Every program of the stage, every kind of object, and what layers can do.

local art = {}
for _, name in ipairs({ "planet", "sunset", "sunset-yuva", "clouds", "gold", "star" }) do
  art[name] = stage.texture("art/" .. name .. ".png")
end
local flame, windmill = stage.animation("art/flame.xml"), stage.animation("art/windmill.xml")
local small, large = stage.font("art/rounded.ttf", 11), stage.font("art/rounded.ttf", 64)
local heading, digits = stage.font("art/rounded.ttf", 17), stage.font("art/digits.xml")

local COLUMNS, WIDTH, HEIGHT, LEFT = 7, 134, 122, 11

-- Scene layers draw before overlays, so the cards are on one too.
local cards = stage.layer({ name = "cards", place = "scene" })
local front = stage.layer({ name = "front" }):map_extra(0, 0, 0.8)
local lamps = stage.layer({ name = "lamps" }):glow(0.8)

local time = 0
---@type fun()[]
local movers = {}

---Lays out a row of cards under a heading, and has each fill its own, about its centre.
---@param title string
---@param top number
---@param exhibits {[1]: string, [2]: fun(x: number, y: number, name: string)}[]
local function section(title, top, exhibits)
  front:text(heading, title):position(LEFT + 6, top):color(0xFFD68C)
  for i, exhibit in ipairs(exhibits) do
    local x, y = LEFT + (i - 1) % COLUMNS * WIDTH, top + 24 + (i - 1) // COLUMNS * HEIGHT
    local right, bottom = WIDTH - 3, HEIGHT - 6
    cards:shape():position(x, y):polygon({ 3, 0, right, 0, right, bottom, 3, bottom }, 0x363C62)
    front:text(small, exhibit[1], { wrap = WIDTH, align = "center" }):position(x, y + 100):color(0xCDD4F0)
    exhibit[2](x + WIDTH // 2, y + 52, exhibit[1])
  end
end

---@param layer StageLayer
---@param texture Texture
---@return StageObject
local function centred(layer, texture)
  local width, height = texture:size()
  return layer:picture(texture, { offset = { -width // 2, -height // 2 } })
end

---@type fun(x: number, y: number, program: string): StageObject
local function planet(x, y, program)
  return centred(front, art.planet):position(x, y):program(program):extra(art.clouds)
end

---@type fun(x: number, y: number, program: string): StageObject
local function fire(x, y, program)
  return front:animation(flame):position(x, y):program(program):extra(art.clouds)
end

---@type fun(x: number, y: number, program: string): StageObject
local function letters(x, y, program)
  return front:text(large, "Ra", { wrap = WIDTH, align = "center" }):position(x - WIDTH // 2, y - 36):program(program)
end

---@type fun(x: number, y: number, program: string)
local function relief(x, y, program)
  local text = letters(x, y, program):color(0xEB8C5A)
  movers[#movers + 1] = function() text:light(2 * math.cos(time * 0.8 + 0.5), 2 * math.sin(time * 0.8 + 0.5)) end
end

section("The 21 programs", 12, {
  { "SPRITE", planet },
  { "NO_TEXTURE", function(x, y, name) planet(x, y, name):scale(0.7):rotation(0.2):color(0x6EC8DC) end },
  { "LUMINANCE", function(x, y, name) planet(x, y, name):sprite(art.sunset, { offset = { -40, -40 } }) end },
  { "LUMINANCE_ALPHA", function(x, y, name) planet(x, y, name):sprite(art.sunset, { offset = { -40, -40 } }) end },
  { "ALPHA_ONLY", planet },
  { "SPRITE_YUVA", function(x, y, name) centred(front, art["sunset-yuva"]):position(x, y):program(name) end },
  { "DRAW_DEPTH", function(x, y, name)
    -- A flat camera's depth spans 2048 units, so each planet is given a z of its own.
    for i = 1, 3 do
      planet(x, y, name):scale(0.3 + 0.17 * i):position(x + 50 - 24 * i, y - 36 + 16 * i, 1500 - 800 * i)
    end
  end },
  { "SPRITE_TEXTURED", planet },
  { "SPRITE_TEXTURED_FOG", function(x, y, name) planet(x, y, name):params(0.6, 0) end },
  { "SPRITE_EMISSIVE", function(x, y, name)
    centred(lamps, art.star):position(x, y):scale(2):color(0x1882FF):program(name)
  end },
  { "MIX", fire },
  { "MIX_TEXTURED", fire },
  { "MIX_TEXTURED_FOG", function(x, y, name) fire(x, y, name):params(0.6, 0) end },
  { "MIX_EMISSIVE", function(x, y, name)
    lamps:animation(flame):position(x, y):scale(0.9):color(0xC85A14):program(name)
  end },
  { "RED_ALPHA", letters },
  { "RED_A_BUMP", relief },
  { "RED_A_EMBOSS", relief },
  { "RED_A_SHADOW", function(x, y, name) letters(x, y, name):light(3, 4):second_color(0x080818, 0.8) end },
  { "RED_A_STROKE", function(x, y, name) letters(x, y, name):params(0, 0.75):second_color(0xE1466E) end },
  { "FONT_TEXTURED", function(x, y, name) letters(x, y, name):extra(art.gold) end },
  { "LAYER_ACUM", function(x, y, name) planet(x, y, name):extra(nil):params(0, 0.7) end },
})

section("The kinds of object", 410, {
  { "animation", function(x, y) front:animation(windmill):position(x, y) end },
  { "picture", function(x, y)
    local picture = front:picture(art.clouds):position(x - 48, y - 40)
    movers[#movers + 1] = function() picture:coord(time / 4, 0, time / 4 + 1.5, 1.25) end
  end },
  { "tiles", function(x, y)
    local stars = front:tiles(art.star, { offset = { -12, -12 } }):position(x, y)
    for i = 1, 26 do
      local radius = 8.4 * math.sqrt(i)
      local color = { 255, 240 - i * 5, 90 + i * 5 }
      stars:add(radius * math.cos(i * 2.4), radius * math.sin(i * 2.4), i, 0.3 + i / 60, color)
    end
    movers[#movers + 1] = function() stars:rotation(time / 3) end
  end },
  { "shape", function(x, y)
    front:shape():position(x, y)
      :ellipse(22, -14, 26, 20, 0, 0xFFC85A)
      :polygon({ -52, 22, -24, -34, -4, 2, 8, -12, 34, 22 }, 0x6EC8DC, 0.9)
      :ellipse(22, -14, 33, 27, 1.5, 0xFFC85A)
      :line({ -52, 38, -32, 29, -12, 38, 8, 29, 28, 38, 48, 29 }, 3, 0xF06E8C)
  end },
  { "text", function(x, y)
    local style = { wrap = 120, align = "center" }
    front:text(heading, "Wraps, kerns and aligns. AVA \u{2603}", style):position(x - 60, y - 30)
  end },
  { "XML font", function(x, y)
    local counter = front:text(digits, "", { wrap = WIDTH, align = "center" }):position(x - WIDTH // 2, y - 18)
    movers[#movers + 1] = function() counter:text(("%04d"):format(2048 + math.floor(time * 10) % 7000)) end
  end },
  { "your own", function(x, y)
    local curve = { turns = 3 }
    ---@param object StageObject
    function curve:draw(object)
      local points = {}
      for i = 0, 119 do
        local angle = i * math.pi / 60
        points[2 * i + 1], points[2 * i + 2] = 48 * math.sin(angle * 2), 36 * math.sin(angle * self.turns + time)
      end
      object:outline(points, 2, 0x8CF0AA):stamp(art.star, points[21] - 9, points[22] - 9, 0, 0.75)
    end
    front:custom(curve):position(x, y)
  end },
})

---A layer in perspective whose origin is at the screen's x, y, where one unit is about one pixel.
---@param x number
---@param y number
---@return StageLayer
local function diorama(x, y)
  local width, height, distance = 960, 720, 160
  local across, up = 2 * x / width - 1, 1 - 2 * y / height
  return stage.layer({ place = "scene", write_depth = true }):matrix({
    2 / width, 0, 0, 0,
    0, -2 / height, 0, 0,
    across / distance, up / distance, 1 / distance, 1 / distance,
    across, up, -0.2, 1,
  })
end

section("Layers and clipping", 564, {
  { "perspective", function(x, y)
    local card = centred(diorama(x, y), art.sunset):scale(0.9)
    movers[#movers + 1] = function() card:tilt(-0.3, math.sin(time + 0.5)) end
  end },
  { "depth buffer", function(x, y)
    local layer = diorama(x, y)
    local a, b = centred(layer, art.sunset):scale(1.2, 0.6), centred(layer, art.clouds):scale(1.1)
    movers[#movers + 1] = function()
      a:tilt(0, time / 2 + 0.4)
      b:tilt(0, time / 2 - 1)
    end
  end },
  { "texture layer", function(x, y)
    local inner = stage.layer({ name = "mill", place = "texture", width = 96, height = 96, clear = 0x78AAE6 })
    inner:animation(windmill):position(48, 49)
    centred(front, inner:texture()):position(x - 22, y):scale(0.7)
    centred(front, inner:texture()):position(x + 36, y):scale(-0.42, 0.42):params(0.2, 0)
  end },
  { "soft clip planes", function(x, y)
    local picture = centred(front, art.sunset):position(x, y):scale(1.15)
    for i, side in ipairs({ { 1, 1 }, { 1, -1 }, { -1, 1 }, { -1, -1 } }) do
      picture:clip(i, { x - 22 * side[1], y - 22 * side[2] }, side, i * 4 - 3)
    end
  end },
  { "local clipping", function(x, y)
    local mill = front:animation(windmill):position(x, y):rotation(0.3)
    movers[#movers + 1] = function() mill:local_clip(-40, -50, 80, 62 + 25 * math.sin(time * 2 - 1)) end
  end },
  { "contrast, colour", function(x, y)
    for i, params in ipairs({ { -0.5, 0.5 }, { 0.8, 0.5 }, { 0, 0 }, { 0, 1 } }) do
      local picture = front:picture(art.sunset):scale(0.5):params(params[1], params[2])
      picture:position(x - 42 + (i - 1) % 2 * 44, y - 42 + (i - 1) // 2 * 44)
    end
  end },
  { "replace", function(x, y)
    local discs, swaps = {}, 0
    for i, color in ipairs({ 0xF06E8C, 0xFFC85A, 0x6EC8DC }) do
      discs[i] = front:shape():position(x + 18 * math.sin(i * 2.09), y + 4 - 18 * math.cos(i * 2.09))
        :ellipse(0, 0, 26, 26, 0, color)
    end
    movers[#movers + 1] = function()
      if time > swaps + 1 then
        discs[swaps % 3 + 1]:replace("in_front")
        swaps = swaps + 1
      end
    end
  end },
})

function init()
  gfx.backdrop(26, 28, 52)
end

function update()
  time = time + 1 / 60
  front:map_extra(time * 12, 0, 0.8)
  for _, move in ipairs(movers) do
    move()
  end
end
