/* Chooses a decoder by a file's first bytes. */
#include "decoders.h"

#include <string.h>

static bool begins_with(tlb_bytes file, const char *mark) {
    return file.size >= strlen(mark) && !memcmp(file.data, mark, strlen(mark));
}

static tlb_status decode(tlb_allocator allocator, const char *path, tlb_bytes file, tlb_sound *out, tlb_error *err) {
    tlb_cursor all = {file.data, file.size, false};
    if (begins_with(file, "RIFF"))
        return tlb_wav_decode(allocator, path, all, out, err);
    if (begins_with(file, "OggS"))
        return tlb_ogg_decode(allocator, path, all, out, err);
    const char *what = !file.size                                              ? "empty"
                       : begins_with(file, "ID3") || begins_with(file, "\xff") ? "MP3 or AAC"
                       : begins_with(file, "fLaC")                             ? "FLAC"
                       : begins_with(file, "FORM")                             ? "AIFF"
                                                                               : "of an unknown kind";
    return tlb_fail_at(err, TLB_ERR_FORMAT, path, 0, "the file is %s, but a sound must be WAV or Ogg Vorbis", what);
}

tlb_status tlb_sound_load(const tlb_loader *loader, const char *path, tlb_sound *out, tlb_error *err) {
    *out = (tlb_sound){0};
    tlb_bytes file;
    TLB_TRY(tlb_file_read(loader, path, &file, err));
    tlb_status status = decode(loader->allocator, path, file, out, err);
    tlb_bytes_release(loader->allocator, &file);
    if (status != TLB_OK)
        tlb_sound_release(loader->allocator, out);
    return status;
}
