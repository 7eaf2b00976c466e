-- A still picture: only two runs of its palette move.

---@type Page
return {
    title = "Colour cycling",
    open = function()
        local colors = gfx.bank("falls.png"):palette()
        colors:cycle(1, 8, 4)
        colors:cycle(9, 8, -7)
        gfx.backdrop_lines(function(y)
            return math.min(110 + 2 * y, 230), math.min(170 + y, 235), 240
        end)
        return { gfx.image_layer(0, "falls.png") }
    end,
    draw = function() end,
}
