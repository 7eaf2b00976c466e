#include "export/targets.h"

#include "words.h"

#include <b64/cencode.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const tlb_export_target targets[] = {
    {.name = "zip"},
    {"linux", "linux", "make", .is_program = true},
    {"windows", "windows.exe", "make player-windows", .is_program = true},
    {"web", "web.html", "make player-web", .is_page = true},
};

const tlb_export_target *tlb_export_target_named(const char *name) {
    for (size_t i = 0; i < TLB_COUNT_OF(targets); i++)
        if (tlb_same_word(name, targets[i].name))
            return &targets[i];
    return NULL;
}

tlb_status tlb_export_read_player(const tlb_export_target *target, tlb_bytes *out, tlb_error *err) {
    /* From the command's own folder: in a build, and when installed. */
    static const char *const folders[] = {"players/", "../lib/tilebeam/players/"};
    char self[TLB_PATH_SIZE] = "", name[64], path[TLB_PATH_SIZE];
    *out = (tlb_bytes){0};
    if (!target->player)
        return TLB_OK;
    if (readlink("/proc/self/exe", self, sizeof self - 1) < 0)
        return tlb_fail(err, TLB_ERR_IO, "cannot find the folder of the tilebeam command, where its players are");
    for (size_t i = 0; i < TLB_COUNT_OF(folders); i++) {
        snprintf(name, sizeof name, "%s%s", folders[i], target->player);
        TLB_TRY(tlb_path_resolve(self, 0, name, path, err));
        if (!access(path, F_OK))
            return tlb_file_read(&(tlb_loader){tlb_disk_files(), tlb_heap_allocator()}, path, out, err);
    }
    return tlb_fail(err, TLB_ERR_IO,
                    "the %s player is not built: run '%s' in Tilebeam's source, and install again if you installed it",
                    target->name, target->make);
}

static void put_as_text(tlb_output *output, const char *text) {
    for (; *text; text++) {
        char escape[8];
        if (strchr("<>&\"'", *text))
            tlb_output_write(output, escape, (size_t)snprintf(escape, sizeof escape, "&#%d;", *text));
        else
            tlb_output_write(output, text, 1);
    }
}

static void put_base64(tlb_output *output, const tlb_buffer *bytes) {
    enum { STRETCH = 1 << 14 };
    char text[2 * STRETCH];
    base64_encodestate state;
    base64_init_encodestate(&state);
    for (size_t at = 0; at < bytes->size; at += STRETCH) {
        int size = (int)(bytes->size - at < STRETCH ? bytes->size - at : STRETCH);
        tlb_output_write(output, text, (size_t)base64_encode_block((const char *)bytes->data + at, size, text, &state));
    }
    tlb_output_write(output, text, (size_t)base64_encode_blockend(text, &state));
}

/* Copies the page up to a mark, and moves past the mark. */
static tlb_status put_until(tlb_output *output, const char **page, const char *mark, tlb_error *err) {
    const char *end = strstr(*page, mark);
    if (!end)
        return tlb_fail(err, TLB_ERR_FORMAT, "the web player has no %s: build it again with 'make player-web'", mark);
    tlb_output_write(output, *page, (size_t)(end - *page));
    *page = end + strlen(mark);
    return TLB_OK;
}

tlb_status tlb_export_write(const tlb_export_target *target, tlb_bytes player, const tlb_buffer *zip, const char *title,
                            tlb_output *output, tlb_error *err) {
    if (!target->is_page) {
        tlb_output_write(output, player.data, player.size);
        tlb_output_write(output, zip->data, zip->size);
        return TLB_OK;
    }
    const char *page = (const char *)player.data;
    TLB_TRY(put_until(output, &page, "{{title}}", err));
    put_as_text(output, title);
    TLB_TRY(put_until(output, &page, "{{game}}", err));
    put_base64(output, zip);
    tlb_output_write(output, page, strlen(page));
    return TLB_OK;
}
