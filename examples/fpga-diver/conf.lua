return { console = "fpga", title = "Pearl Diver" }
