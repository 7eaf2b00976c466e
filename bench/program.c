/* Times another program. */
#include "race.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

typedef struct program {
    const char *const *arguments;
    bool missing;
} program;

static void run_program(void *context) {
    program *self = context;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    int status = 0,
        failure = posix_spawnp(&child, self->arguments[0], &actions, NULL, (char *const *)self->arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    self->missing = failure == ENOENT;
    if (!self->missing && (failure || waitpid(child, &status, 0) != child || status)) {
        fprintf(stderr, "%s failed\n", self->arguments[0]);
        exit(1);
    }
}

double bench_time_program(const char *const *arguments) {
    program self = {arguments, false};
    run_program(&self);
    return self.missing ? 0 : bench_least_of_rounds(run_program, &self, true);
}
