#!/usr/bin/env python3
"""record.py EXAMPLE: plays the example to its ending with the pilot EXAMPLE.lua, and writes its ending.replay.

A pilot is added to the end of main.lua, so it sees that file's locals. Its `pilot()` gives the keys to hold in each
frame, or nil to stop. The replay keeps only the last picture, which shows the ending and the score.
"""
import pathlib
import shutil
import subprocess
import sys
import tempfile

HERE = pathlib.Path(__file__).resolve().parent
COMMAND, GAME = HERE.parents[1] / "build/tilebeam", HERE.parents[1] / "examples" / sys.argv[1]
HARNESS = """
local held, before, game_update = {}, {}, update
function input.down(button) return held[button] or false end
function input.pressed(button) return held[button] and not before[button] or false end
function input.direction()
    return (held.right and 1 or 0) - (held.left and 1 or 0), (held.down and 1 or 0) - (held.up and 1 or 0)
end
function update()
    local keys = pilot()
    if not keys then
        print("end " .. game.frame() - 1)
        return game.quit()
    end
    before, held = held, keys
    for button, key in pairs({ left = "left", right = "right", up = "up", down = "down", a = "z" }) do
        if not held[button] ~= not before[button] then
            print(("%d %skey:%s"):format(game.frame(), held[button] and "+" or "-", key))
        end
    end
    game_update()
end
"""


def play(game, *options):
    return subprocess.run([COMMAND, "run", game, "--headless", *options], check=True, text=True,
                          stdout=subprocess.PIPE).stdout


with tempfile.TemporaryDirectory() as folder:
    copy = shutil.copytree(GAME, pathlib.Path(folder) / "game")
    with open(copy / "main.lua", "a") as main:
        main.write((HERE / f"{sys.argv[1]}.lua").read_text() + HARNESS)
    (copy / "keys").write_text("tilebeam-replay 1\n" + play(copy, "--frames", "20000"))
    play(GAME, "--input", copy / "keys", "--save-input", copy / "full")
    lines = (copy / "full").read_text().splitlines(keepends=True)
    last_picture = [line for line in lines if " picture " in line][-1]
    kept = (line for line in lines if " picture " not in line or line is last_picture)
    (GAME / "ending.replay").write_text("".join(kept))
