-- The picture is there twice: dark outside a round window, and lit inside it.

local RADIUS = 62

local dark, lit ---@type Layer, Layer

---@type Page
return {
    title = "Spotlight: a window and its inverse",
    open = function()
        dark, lit = gfx.image_layer(0, "falls.png"), gfx.image_layer(1, "falls.png")
        dark:tint(60, 70, 130)
        lit:tint(255, 245, 200)
        gfx.backdrop(6, 8, 28)
        return { dark, lit }
    end,
    draw = function(time)
        local x, y = 200 + 120 * math.sin(time / 50), 130 + 45 * math.sin(time / 37)
        dark:window({ x = x, y = y, radius = RADIUS, inverted = true })
        lit:window({ x = x, y = y, radius = RADIUS })
        gfx.circle(x, y, RADIUS, 50, 40, 10, 1, gfx.BLEND_FULL)
        for step = 1, 8 do
            gfx.ring(x, y, RADIUS + 3 * step, RADIUS, 5, 4, 2, 1, gfx.BLEND_FULL)
        end
    end,
}
