return { console = "open", width = 960, height = 720, title = "The stage" }
