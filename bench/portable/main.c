/* Times scenes on Tilebeam alone, with only the core, so that it runs as WebAssembly too.
 *
 *     tilebeam-bench-portable ISA SCENE...      prints each scene's name and its microseconds a frame */
#include "race.h"

#include <stdio.h>

/* A race that is run alone never calls its peers. */
const bench_engine bench_sdl2, bench_pixman;

int main(int argc, char **argv) {
    tlb_renderer_desc desc = {.allocator = tlb_heap_allocator()};
    bench_race_options options = {.seed = 1, .alone = true, .rounds = 60};
    bench_check(tlb_isa_from_name(argc > 1 ? argv[1] : NULL, &desc.isa, &bench_error));
    bench_check(tlb_renderer_create(&desc, &options.renderer, &bench_error));
    for (int i = 2; i < argc; i++) {
        const bench_scene *scene = bench_scene_named(argv[i]);
        if (!scene) {
            fprintf(stderr, "there is no scene '%s'\n", argv[i]);
            return 1;
        }
        printf("%s %.1f\n", scene->name, bench_race(scene, &options).us[TILEBEAM]);
    }
    tlb_renderer_destroy(options.renderer);
    return 0;
}
