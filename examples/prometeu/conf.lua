return { console = "prometeu", title = "Firefly Crossing" }
