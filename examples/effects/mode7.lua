-- A flight round the island: one camera lays the layer flat, and places the trees on it.

local island = require("island")

local HORIZON, TREES = 80, 90

local tree, ship = gfx.image("tree.png"), gfx.image("ship.png")
local hills, ground ---@type Layer, Layer

---@param camera table
local function draw_trees(camera)
    local seen = {}
    for i = 1, TREES do
        local x, y, scale = gfx.project(camera, island.road(i / TREES * 2 * math.pi, i % 2 == 0 and 95 or -95))
        seen[#seen + 1] = x and { x = x, y = y, scale = scale }
    end
    table.sort(seen, function(a, b)
        return a.scale < b.scale
    end)
    for _, at in ipairs(seen) do
        gfx.draw(tree, at.x, at.y, { scale = at.scale * 1.2, pivot_x = 16, pivot_y = 48 })
    end
end

---@type Page
return {
    title = "Mode 7",
    open = function()
        local sky = {}
        for y = 0, HORIZON do
            sky[y + 1] = { 70 + y * 1.7, 130 + y * 1.2, 225 + y * 0.3 }
        end
        gfx.backdrop_lines(sky)
        hills, ground = gfx.image_layer(0, "horizon.png"), island.layer(1)
        hills:wrap(true, false)
        return { hills, ground }
    end,
    draw = function(time)
        local along = time / 240 - 0.62
        local x, y = island.road(along)
        local next_x, next_y = island.road(along + 0.15)
        local angle = math.atan(next_x - x, y - next_y)
        local camera = { x = x, y = y, height = 44, angle = angle, horizon = HORIZON }
        ground:mode7(camera)
        hills:scroll(angle / math.pi * 800, 48 - HORIZON)
        for line = 0, 27 do
            gfx.rect(0, HORIZON + line, 400, 1, 130, 160, 208, (1 - line / 28) ^ 2)
        end
        draw_trees(camera)
        gfx.draw(ship, 200, 222, { scale_x = 2, pivot_x = 12, pivot_y = 5, tint = 0, alpha = 0.3 })
        gfx.draw(ship, 200, 200, { scale = 2, pivot_x = 12, pivot_y = 5, angle = 0.3 * math.cos(3 * along) })
    end,
}
