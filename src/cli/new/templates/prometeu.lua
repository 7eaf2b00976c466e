-- The prometeu console: 320x180, four layers and a HUD, with art in banks.
local hero = require("hero")

local GRASS, SOIL = 2, 3
local cloud = gfx.bank("cloud.png", 16):id(1)

function init()
    gfx.backdrop(90, 160, 235)
    local ground = gfx.layer(0, gfx.bank("tiles.png", 8), 40, 23)
    ground:fill(0, 19, 40, 1, GRASS)
    ground:fill(0, 20, 40, 3, SOIL)
    hero.start(gfx.bank("hero.png", 16):id(1), 19 * 8)
end

function update()
    hero.update()
    gfx.scene_fade(math.min(15 + game.frame(), 31))
end

function draw()
    for i = 1, 5 do
        gfx.sprite(cloud, (i * 83 + game.frame() * i / 12) % 336 - 16, 24 + i * 14, gfx.BLEND_HALF)
    end
    hero.draw()
    gfx.print(8, 8, "Arrows walk, Z jumps")
end
