return { console = "open", width = 64, height = 48, title = "</title><b>Tom & Jerry</b> é", id = "player-probe" }
