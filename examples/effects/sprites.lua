-- Ships turn red where their pixels meet, over a shore that bends by columns and shimmers by a displacement map.

local SHIPS = 9

local ship = gfx.image("ship.png")
local shore ---@type Layer

---@type Page
return {
    title = "Columns, displacement and collision",
    open = function()
        shore = gfx.image_layer(0, "shore.png")
        shore:wrap(true, false)
        shore:transform({ x = 0, y = 0, pivot_y = 5, scale = 2 })
        shore:displace(64, 32, function(x, y)
            return math.sin(y * math.pi / 8), math.sin(x * math.pi / 32)
        end)
        gfx.glow(120, 190)
        return { shore }
    end,
    draw = function(time)
        local offsets, is_hit = {}, {}
        for column = 1, 50 do
            offsets[column] = 3 * math.sin(column / 4 + time / 30) + 2
        end
        shore:columns(offsets, 8)
        shore:scroll(110, 0)
        shore:displace_scroll(time // 2, time // 3)

        local collisions = gfx.collisions()
        for _, collision in ipairs(collisions) do
            is_hit[collision.a], is_hit[collision.b] = true, true
        end
        for i = 1, SHIPS do
            gfx.draw(ship, 200 + 150 * math.sin(time / 90 + i * 2.1), 130 + 70 * math.sin(time / 70 + i * 1.3), {
                angle = time / 40 * (i % 2 - 0.5) + i,
                scale = 1.5 + i / 5,
                pivot_x = 12,
                pivot_y = 6,
                tint = is_hit[i] and 0xFF5050 or 0xFFFFFF,
                collide = i,
            })
        end
        for _, collision in ipairs(collisions) do
            gfx.circle_outline(collision.x, collision.y, 6, 255, 255, 255)
        end
    end,
}
