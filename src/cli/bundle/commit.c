/* Puts the new files in the game's folder. All are first written whole in a hidden folder there, so that what can
 * fail, such as a full disk, does so before any earlier file is touched. One rename of that folder then settles the
 * matter: from there on the loader refuses the group, until this run or the next has moved all the files out. */
#include "builder.h"

#include "bundle/listing.h"
#include "tilebeam/assets/png.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

/* An empty file with this ending stands for one that is to be removed. */
#define OBSOLETE ".obsolete"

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

static const char *name_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* An earlier file whose name differs only in letter case is the same file of the bundle. */
static tlb_status add_target(const tlb_builder *b, const char *name, tlb_path_list *targets) {
    for (size_t i = 0; i < b->old_files.count; i++) {
        const char *old_name = name_of(b->old_files.paths[i]);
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

static const char *unfinished_folder(const tlb_builder *b) {
    return tlb_builder_text(b, "%s/.%s" TLB_UNFINISHED_BUNDLE, b->folder, b->group);
}

static tlb_status move_out(const tlb_builder *b, const char *unfinished, const char *name) {
    const bool obsolete = tlb_path_has_extension(name, OBSOLETE);
    const int length = (int)(strlen(name) - (obsolete ? strlen(OBSOLETE) : 0));
    const char *from = tlb_builder_text(b, "%s/%s", unfinished, name);
    const char *to = tlb_builder_text(b, "%s/%.*s", b->folder, length, name);
    if (!from || !to)
        return tlb_fail_memory(b->err, "a path");
    if (obsolete)
        unlink(to);
    return (obsolete ? unlink(from) : rename(from, to)) ? fail_to_write(b, to) : TLB_OK;
}

tlb_status tlb_builder_finish_commit(const tlb_builder *b) {
    const char *unfinished = unfinished_folder(b);
    struct stat facts;
    /* A stranger's game could hold a link of that name. */
    if (!unfinished || lstat(unfinished, &facts) || !S_ISDIR(facts.st_mode))
        return TLB_OK;
    DIR *entries = opendir(unfinished);
    if (!entries)
        return fail_to_write(b, unfinished);
    tlb_status status = TLB_OK;
    for (const struct dirent *entry; status == TLB_OK && (entry = readdir(entries));)
        if (entry->d_name[0] != '.')
            status = move_out(b, unfinished, entry->d_name);
    closedir(entries);
    return status == TLB_OK && rmdir(unfinished) ? fail_to_write(b, unfinished) : status;
}

static tlb_status replace_files(const tlb_builder *b, const char *stage, tlb_path_list *staged) {
    tlb_path_list targets = {0};
    for (size_t i = 0; i < b->file_count; i++) {
        TLB_TRY(add_target(b, b->files[i].name, &targets));
        TLB_TRY(tlb_path_list_add(b, staged, tlb_builder_text(b, "%s/%s", stage, name_of(targets.paths[i]))));
        tlb_status status = write_file(b, &b->files[i], staged->paths[i]);
        if (status != TLB_OK) {
            snprintf(b->err->file, sizeof b->err->file, "%s", targets.paths[i]);
            return status;
        }
    }
    for (size_t i = 0; i < b->obsolete.count; i++) {
        TLB_TRY(
            tlb_path_list_add(b, staged, tlb_builder_text(b, "%s/%s" OBSOLETE, stage, name_of(b->obsolete.paths[i]))));
        TLB_TRY(write_file(b, &(tlb_new_file){0}, staged->paths[staged->count - 1]));
    }
    const char *unfinished = unfinished_folder(b);
    return !unfinished || rename(stage, unfinished) ? fail_to_write(b, b->folder) : tlb_builder_finish_commit(b);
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
