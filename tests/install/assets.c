/* Saves a picture and loads it again, and is told that it is no map. */
#include <string.h>
#include <tilebeam/assets/maps.h>
#include <tilebeam/assets/png.h>

int main(void) {
    const tlb_color color = TLB_RGB(10, 20, 30);
    tlb_image image = {.pixels = &color, .width = 1, .height = 1, .stride = sizeof color, .format = TLB_XRGB8888};
    tlb_loader loader = {tlb_disk_files(), tlb_heap_allocator()};
    tlb_loaded_image loaded;
    tlb_map *map;
    tlb_error err;
    return tlb_png_save(loader.allocator, "dot.png", &image, &err) ||
           tlb_png_load(&loader, "dot.png", TLB_PNG_RGBA, &loaded, &err) ||
           tlb_image_color(&loaded.image, 0, 0) != color || !tlb_map_load(&loader, "dot.png", NULL, &map, &err) ||
           strcmp(err.file, "dot.png") != 0;
}
