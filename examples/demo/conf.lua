return { console = "vga", title = "Duskwing" }
