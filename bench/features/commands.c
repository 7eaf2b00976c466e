/* The commands that take a game or its art, each from start to end, on a small and a large example. */
#include "feature.h"

#include "tilebeam/assets/files.h"

#include <stdio.h>

#define EXAMPLES SOURCE_FOLDER "/examples/"
#define TIME(feature, input, ...)                                                                                      \
    bench_row(run, "tilebeam " feature, input, bench_time_program((const char *[]){run->tilebeam, __VA_ARGS__, NULL}), \
              NULL, 0)

static const char *scratch(const bench_run *run, const char *name, const char *ending, char path[TLB_PATH_SIZE]) {
    snprintf(path, TLB_PATH_SIZE, "%s/%s%s", run->folder, name, ending);
    return path;
}

static void time_game(const bench_run *run, const char *name, const char *folder) {
    char out[TLB_PATH_SIZE];
    TIME("check, 60 frames", name, "check", folder, "--frames", "60");
    TIME("run, 60 frames", name, "run", folder, "--headless", "--frames", "60");
    TIME("run, 60 to a GIF", name, "run", folder, "--headless", "--frames", "60", "--record",
         scratch(run, name, ".gif", out));
    TIME("explain", name, "explain", folder, "--at", "100,100");
    TIME("export", name, "export", folder, "--to", "zip", "-o", scratch(run, name, ".zip", out));
    TIME("run, an export", name, "run", out, "--headless", "--frames", "1");
}

static void time_picture(const bench_run *run, const char *size, const char *png) {
    char out[TLB_PATH_SIZE];
    TIME("embed", size, "embed", png, "-o", scratch(run, "art", ".h", out));
    TIME("bundle", size, "bundle", png, "-o", scratch(run, size, "", out), "--group", "art");
}

void bench_feature_commands(const bench_run *run) {
    time_game(run, "slopes", EXAMPLES "slopes");
    time_game(run, "bramblehop", EXAMPLES "bramblehop");
    time_picture(run, "16x32", EXAMPLES "bramblehop/art/lantern.png");
    time_picture(run, "176x176", EXAMPLES "bramblehop/art/home.png");
}
