-- The open console: any size, any art, no limits.
local hero = require("hero")

local GRASS, SOIL = 2, 3
local cloud = gfx.image("cloud.png")

function init()
    gfx.backdrop_lines(function(y) return 70 + y // 2, 140 + y // 2, 235 end)
    local ground = gfx.layer(0, gfx.bank("tiles.png", 8), 40, 23)
    ground:fill(0, 19, 40, 1, GRASS)
    ground:fill(0, 20, 40, 3, SOIL)
    hero.start(gfx.image("hero.png"), 19 * 8)
end

function update()
    hero.update()
end

function draw()
    for i = 1, 5 do
        gfx.draw(cloud, (i * 83 + game.frame() * i / 12) % 384 - 32, 24 + i * 14, { scale = 1 + i % 2, alpha = 0.8 })
    end
    hero.draw()
    gfx.print(8, 8, "Arrows walk, Z jumps")
end
