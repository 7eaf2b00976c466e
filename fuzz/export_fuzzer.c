/* Exported games. An input is a list of edits to the tests' sample, or to the export that FUZZ_EXPORT names: to its
 * zip, or to a file after it is unpacked. */
#include "support.h"

#include "baked/archive.h"

#include <stdlib.h>

enum { ZIP = 0, MOST_READS = 128 };

typedef struct editor {
    fuzz_input edits;
    tlb_files files;
    size_t reads;
} editor;

/* Each edit is the number of a read, a place, and a new byte. */
static void edit(fuzz_input edits, size_t number, const tlb_bytes *file) {
    while (edits.size && file->size) {
        const bool applies = fuzz_choice(&edits, MOST_READS) == number;
        size_t place = fuzz_choice(&edits, 256);
        place += fuzz_choice(&edits, 256) << 8;
        const uint8_t byte = (uint8_t)fuzz_choice(&edits, 256);
        if (applies)
            file->data[place % file->size] = byte;
    }
}

static tlb_status read_edited(void *user, const char *path, size_t limit, tlb_allocator allocator, tlb_bytes *out,
                              tlb_error *err) {
    editor *e = user;
    TLB_TRY(e->files.read(e->files.user, path, limit, allocator, out, err));
    /* An edited script could loop for ever. */
    if (!tlb_path_has_extension(path, ".lua"))
        edit(e->edits, ++e->reads, out);
    return TLB_OK;
}

static tlb_status list_folder(void *user, const char *folder, void (*each)(void *context, const char *name),
                              void *context, tlb_error *err) {
    const tlb_files *files = &((editor *)user)->files;
    return files->list(files->user, folder, each, context, err);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const tlb_loader disk = {tlb_disk_files(), tlb_heap_allocator()};
    const char *chosen = getenv("FUZZ_EXPORT");
    tlb_bytes zip;
    fuzz_require(tlb_file_read(&disk, chosen ? chosen : SAMPLE_EXPORT, &zip, NULL) == TLB_OK, "there is a sample");
    edit((fuzz_input){data, size}, ZIP, &zip);
    tlb_archive archive;
    if (tlb_archive_open("sample", zip.data, zip.size, &archive, NULL) == TLB_OK) {
        editor e = {{data, size}, tlb_archive_files(&archive), 0};
        fuzz_play((tlb_files){read_edited, list_folder, &e}, TLB_ISA_BEST, 2);
    }
    tlb_archive_close(&archive);
    tlb_bytes_release(disk.allocator, &zip);
    return 0;
}
