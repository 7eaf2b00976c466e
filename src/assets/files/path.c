/* Paths as text. Nothing here looks at a file. */
#include "tilebeam/assets/files.h"

#include "base_internal.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static bool is_absolute(const char *name) {
    return name[0] == '/' || name[0] == '\\' || (name[0] && name[1] == ':' && (name[2] == '/' || name[2] == '\\'));
}

/* Works in place, since no path grows by it. */
static void drop_dots(char *path) {
    size_t root = path[0] == '/', fixed = root, length = root;
    for (const char *part = path + root; *part;) {
        size_t size = strcspn(part, "/");
        const char *next = part + size + (part[size] == '/');
        bool up = size == 2 && part[0] == '.' && part[1] == '.';
        if (up && length > fixed) {
            while (length > fixed && path[--length] != '/') {
            }
        } else if (size && !(size == 1 && part[0] == '.') && !(up && root)) {
            if (length > root)
                path[length++] = '/';
            memmove(path + length, part, size);
            length += size;
            fixed = up ? length : fixed;
        }
        part = next;
    }
    path[length] = 0;
}

tlb_status tlb_path_resolve(const char *from, int line, const char *name, char out[TLB_PATH_SIZE], tlb_error *err) {
    if (!name[0])
        return tlb_fail_at(err, TLB_ERR_FORMAT, from, line, "a file's name is empty");
    const char *slash = strrchr(from, '/');
    int folder = slash && !is_absolute(name) ? (int)(slash - from) + 1 : 0;
    char path[TLB_PATH_SIZE];
    if (snprintf(path, sizeof path, "%.*s%s", folder, from, name) >= (int)sizeof path)
        return tlb_fail_at(err, TLB_ERR_LIMIT, from, line, "the path of '%.60s...' is over %d bytes", name,
                           TLB_PATH_SIZE - 1);
    for (char *at = strchr(path + folder, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
    drop_dots(path);
    memcpy(out, path, strlen(path) + 1);
    return TLB_OK;
}

bool tlb_path_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path), tail = strlen(extension);
    return length >= tail && !strcasecmp(path + length - tail, extension);
}

tlb_status tlb_asked_at(tlb_status status, const char *from, int line, tlb_error *err) {
    /* An error with a line has been placed already, by a file further down the chain. */
    if (status != TLB_ERR_IO || !err || err->line > 0)
        return status;
    return tlb_fail_at(err, status, from, line, "%s: %s", err->file, err->message);
}
