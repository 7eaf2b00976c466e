-- Prints all that could differ with the processor, the C library or the size of a pointer.
local nan = 0 / 0
print(5e-324, 1e-310)
for _, x in ipairs({ 0.1, -0.0, 1 / 3, 1e15, 1e100, 2.5, 0.5, 1.7976931348623157e308, 1 / 0, -1 / 0, nan, -nan }) do
    print(x, ("%.17g %e %.0f %10.3f %G %a %.2A %q"):format(x, x, x, x, x, x, x, x))
end
for _, text in ipairs({ "0x1.8p1", "1e-320", "2.2250738585072011e-308", "9007199254740993.0", "0x7fffffffffffffff",
    "9223372036854775808", "1e", "inf", "0x.1", "1,5", "0x1.00000000000008p0" }) do
    print(tonumber(text) and ("%.17g"):format(tonumber(text)))
end
print(math.maxinteger, math.mininteger // -1, 1 << 63, 7 % -3, 2 ^ 53 | 0, ("%5d %x %c"):format(1 << 40, -1, 65))
for _ = 1, 200 do
    local x, y = (math.random() - 0.5) * 2 ^ math.random(-8, 40), math.random() * 9
    print(("%.17g "):rep(10):format(math.sin(x), math.cos(x), math.tan(x), math.atan(x, y), math.exp(y), math.log(y),
        y ^ 1.7, math.sqrt(y), x % y, math.fmod(x, y)), math.random(1 << 50))
end

local mixed = { [print] = 1, [{}] = 2, [2.5] = 3, [true] = 4, [coroutine.create(print)] = 5, [function() end] = 6 }
for i = 1, 40 do
    mixed["key" .. i * 7 % 41], mixed[{}], mixed[i * 1000003] = i, -i, i + 0.5
end
local order = {}
for _, value in pairs(mixed) do
    order[#order + 1] = value
end
print(table.concat(order, " "))
table.sort(order, function(a, b) return a // 10 < b // 10 end)
print(table.concat(order, " "), #{ 1, nil, 3, nil }, "a" < "B", "é" < "z", ("é"):upper(), ("\xe9"):find("%a"))
print({}, print, ("%p %20p %p"):format(mixed, order, nil))
print(string.unpack("<i4 d s2", string.pack("<i4 d s2", -2, 0.1, "hi")))
print(setmetatable({}, { __lt = function() return true end }) <= {})

local closing = coroutine.create(function()
    local _ <close> = setmetatable({}, { __close = function() print("closed") end })
    coroutine.yield()
end)
coroutine.resume(closing)
print(coroutine.close(closing))

local function nest()
    return (("x"):gsub("x", nest))
end
print(pcall(nest))
local function recurse()
    return 1 + recurse()
end
print(pcall(recurse))

local weak = setmetatable({ {} }, { __mode = "v" })
function update()
    print(weak[1] ~= nil, os.clock(), collectgarbage("count"))
    collectgarbage()
end
