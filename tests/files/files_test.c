#include "fixture.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void paths_resolve_beside_their_file(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"a.tmx", "b.png", "b.png"},
        {"maps/a.tmx", "..\\art\\.\\b.png", "art/b.png"},
        {"./maps//a.tmx", "../../../b.png", "../../b.png"},
        {"../a.tmx", "../x/../b.png", "../../b.png"},
        {"/maps/a.tmx", "../../b.png", "/b.png"},
        {"maps/a.tmx", "/art/b.png", "/art/b.png"},
        {"maps/a.tmx", "C:\\art\\b.png", "C:/art/b.png"},
        {"", "..b/...png", "..b/...png"},
    };
    char path[TLB_PATH_SIZE];
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(tlb_path_resolve(cases[i][0], 1, cases[i][1], path, &test_error));
        assert_string_equal(path, cases[i][2]);
    }
    assert_refused(tlb_path_resolve("a.tmx", 7, test_format("%2000s", "b"), path, &test_error), "a.tmx:7: the path");
    assert_refused(tlb_path_resolve("a.tmx", 7, "", path, &test_error), "empty");
}

static const char *text_of(const char *path) {
    tlb_bytes text;
    assert_ok(tlb_file_read_text(disk_loader(), path, &text, &test_error));
    const char *copy = test_format("%s", (const char *)text.data);
    tlb_bytes_release(tlb_heap_allocator(), &text);
    return copy;
}

static void a_name_is_found_in_another_letter_case(void **state) {
    (void)state;
    const char *folder = test_folder();
    test_write_text(folder, "Art/Été.TXT", "summer");
    test_write_text(folder, "Art/twin", "lower");
    test_write_text(folder, "Art/TWIN", "upper");
    assert_string_equal(text_of(path_in(folder, "aRT/éTÉ.txt")), "summer");
    assert_string_equal(text_of(path_in(folder, "art/TWIN")), "upper");
    tlb_bytes file;
    assert_refused(tlb_file_read(disk_loader(), path_in(folder, "art/Twin"), &file, &test_error), "could mean either");
    assert_refused(tlb_file_read(disk_loader(), path_in(folder, "art/none"), &file, &test_error), "none: no such file");
    assert_refused(tlb_file_read(disk_loader(), folder, &file, &test_error), "it is a folder");
    tlb_files disk = tlb_disk_files();
    assert_int_equal(disk.list(NULL, path_in(folder, "none"), NULL, NULL, NULL), TLB_ERR_IO);
    assert_refused(disk.read(NULL, path_in(folder, "Art/twin"), 4, tlb_heap_allocator(), &file, &test_error),
                   "has 5 bytes, over the limit of 4");
}

static tlb_status read_text(const tlb_loader *loader, const char *path) {
    tlb_bytes text;
    tlb_status status = tlb_file_read_text(loader, path, &text, &test_error);
    tlb_bytes_release(loader->allocator, &text);
    return status;
}

static void text_comes_back_as_utf8(void **state) {
    (void)state;
    const char *folder = test_folder();
#define FILE_OF(literal) test_write(folder, "text", literal, sizeof(literal) - 1)
    assert_string_equal(text_of(FILE_OF("\xEF\xBB\xBFxé€")), "xé€");
    assert_string_equal(text_of(FILE_OF("x\xE9\x80")), "xé€");
    assert_string_equal(text_of(FILE_OF("x\0y\0\xAC\x20")), "xy€");
    assert_string_equal(text_of(FILE_OF("\xFE\xFF\0x\xD8\x3D\xDE\x00")), "x\xF0\x9F\x98\x80");
    assert_string_equal(text_of(FILE_OF("\xFF\xFEx\0\xE9\0")), "xé");
    check_allocation_failures(read_text, path_in(folder, "text"));
    assert_refused(read_text(disk_loader(), FILE_OF("\xFF\xFEx\0\x3D\xD8")), "UTF-16");
    assert_refused(read_text(disk_loader(), FILE_OF("xyz\0w")), "not a text file");
}

static tlb_output *start_output(const char *path, const char *text) {
    tlb_output *output;
    assert_ok(tlb_output_open(tlb_heap_allocator(), path, &output, &test_error));
    tlb_output_write(output, text, strlen(text));
    return output;
}

static int count_entries(const char *folder) {
    DIR *entries = opendir(folder);
    require(entries, "no folder");
    int count = -2;
    while (readdir(entries))
        count++;
    closedir(entries);
    return count;
}

static void an_output_is_whole_or_absent(void **state) {
    (void)state;
    const char *folder = test_folder(), *path = test_write_text(folder, "out", "old");
    chmod(path, 0640);
    tlb_output *first = start_output(path, "lost"), *second = start_output(path, "new");
    tlb_output_discard(first);
    assert_string_equal(test_read(path, NULL), "old");
    assert_ok(tlb_output_commit(second, &test_error));
    assert_string_equal(test_read(path, NULL), "new");
    struct stat facts;
    assert_int_equal(stat(path, &facts), 0);
    assert_int_equal(facts.st_mode & 0777, 0640);
    assert_int_equal(count_entries(folder), 1);
    assert_refused(tlb_output_open(tlb_heap_allocator(), path_in(folder, "no/out"), &first, &test_error),
                   "its folder does not exist");
    assert_refused(tlb_output_open(tlb_heap_allocator(), folder, &first, &test_error), "cannot be written");
}

static void an_output_goes_through_links_and_descriptors(void **state) {
    (void)state;
    const char *folder = test_folder(), *link = path_in(folder, "link");
    assert_int_equal(symlink("target", link), 0);
    assert_ok(tlb_output_commit(start_output(link, "made"), &test_error));
    assert_ok(tlb_output_commit(start_output(link, "replaced"), &test_error));
    assert_string_equal(test_read(path_in(folder, "target"), NULL), "replaced");

    int ends[2];
    char piped[8] = "";
    assert_int_equal(pipe(ends), 0);
    assert_ok(tlb_output_commit(start_output(test_format("/dev/fd/%d", ends[1]), "piped"), &test_error));
    assert_int_equal(read(ends[0], piped, sizeof piped), 5);
    assert_string_equal(piped, "piped");
    close(ends[0]);
    close(ends[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_resolve_beside_their_file),
        cmocka_unit_test(a_name_is_found_in_another_letter_case),
        cmocka_unit_test(text_comes_back_as_utf8),
        cmocka_unit_test(an_output_is_whole_or_absent),
        cmocka_unit_test(an_output_goes_through_links_and_descriptors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
