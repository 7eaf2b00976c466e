return { console = "vga", title = "Duskwing", id = "duskwing" }
