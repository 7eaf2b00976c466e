return { console = "open", width = 320, height = 180, title = "Tutorial", id = "tutorial" }
