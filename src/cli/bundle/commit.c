/* Puts the new files in the game's folder. All are first written whole in a hidden folder there, so that what can
 * fail, such as a full disk, does so before any earlier file is touched. */
#include "builder.h"

#include "tilebeam/assets/png.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static tlb_status fail_to_write(const tlb_builder *b, const char *path) {
    return tlb_fail_at(b->err, TLB_ERR_IO, path, 0, "cannot be written: %s", strerror(errno));
}

/* `made` gets those that were not there, outermost first. */
static tlb_status make_folders(const tlb_builder *b, tlb_path_list *made) {
    for (size_t length = 0; b->folder[length];) {
        length += 1 + strcspn(b->folder + length + 1, "/");
        const char *path = tlb_builder_text(b, "%.*s", (int)length, b->folder);
        if (path && !access(path, F_OK))
            continue;
        TLB_TRY(tlb_path_list_add(b, made, path));
        if (!path || mkdir(path, 0777))
            return fail_to_write(b, b->folder);
    }
    return TLB_OK;
}

/* An earlier file whose name differs only in letter case is the same file of the bundle. */
static tlb_status add_target(const tlb_builder *b, const char *name, tlb_path_list *targets) {
    for (size_t i = 0; i < b->old_files.count; i++) {
        const char *slash = strrchr(b->old_files.paths[i], '/'), *old_name = slash ? slash + 1 : b->old_files.paths[i];
        name = strcasecmp(old_name, name) ? name : old_name;
    }
    TLB_TRY(tlb_path_list_add(b, targets, tlb_builder_text(b, "%s/%s", b->folder, name)));
    const char *path = targets->paths[targets->count - 1];
    struct stat facts;
    if (stat(path, &facts))
        return TLB_OK;
    errno = EISDIR;
    return S_ISDIR(facts.st_mode) || access(path, W_OK) ? fail_to_write(b, path) : TLB_OK;
}

static tlb_status write_file(const tlb_builder *b, const tlb_new_file *file, const char *path) {
    if (file->image.pixels)
        return tlb_png_save_indexed(b->allocator, path, &file->image, b->err);
    tlb_output *output;
    TLB_TRY(tlb_output_open(b->allocator, path, &output, b->err));
    tlb_output_write(output, file->data, file->size);
    return tlb_output_commit(output, b->err);
}

static tlb_status replace_files(const tlb_builder *b, const char *stage, tlb_path_list *staged) {
    tlb_path_list targets = {0};
    for (size_t i = 0; i < b->file_count; i++) {
        TLB_TRY(add_target(b, b->files[i].name, &targets));
        TLB_TRY(tlb_path_list_add(b, staged, tlb_builder_text(b, "%s/%s", stage, b->files[i].name)));
        tlb_status status = write_file(b, &b->files[i], staged->paths[i]);
        if (status != TLB_OK) {
            snprintf(b->err->file, sizeof b->err->file, "%s", targets.paths[i]);
            return status;
        }
    }
    for (size_t i = 0; i < targets.count; i++)
        if (rename(staged->paths[i], targets.paths[i]))
            return fail_to_write(b, targets.paths[i]);
    for (size_t i = 0; i < b->obsolete.count; i++)
        unlink(b->obsolete.paths[i]);
    return TLB_OK;
}

static tlb_status stage_and_replace(const tlb_builder *b) {
    char *stage = tlb_builder_text(b, "%s/.tilebeam-XXXXXX", b->folder);
    errno = ENAMETOOLONG;
    if (!stage || !mkdtemp(stage))
        return fail_to_write(b, b->folder);
    tlb_path_list staged = {0};
    tlb_status status = replace_files(b, stage, &staged);
    for (size_t i = 0; i < staged.count; i++)
        unlink(staged.paths[i]);
    rmdir(stage);
    return status;
}

tlb_status tlb_builder_commit(const tlb_builder *b) {
    /* An interruption waits until the folder is whole. */
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    tlb_path_list made = {0};
    tlb_status status = make_folders(b, &made);
    if (status == TLB_OK)
        status = stage_and_replace(b);
    for (size_t i = made.count; status != TLB_OK && i--;)
        rmdir(made.paths[i]);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return status;
}
