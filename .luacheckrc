std = "lua54"
max_line_length = 120
globals = { "init", "update", "draw" }
read_globals = { "gfx", "input", "phy", "stage", "sound", "save", "game" }
exclude_files = { "build*/" }
