#include "support.h"

#include "markup/json.h"
#include "markup/number.h"
#include "markup/xml.h"

#include <string.h>

static tlb_status parse_xml(tlb_allocator allocator, const char *text, tlb_xml *xml) {
    return tlb_xml_parse(allocator, "a.xml", text, strlen(text), xml, &test_error);
}

static void numbers_are_decimal_and_finite(void **state) {
    (void)state;
    static const struct {
        const char *text;
        double value;
    } good[] = {{"1", 1}, {" -1.5e3 ", -1500}, {".5", 0.5}, {"+7.", 7}, {"0.30000000000000004", 0.1 + 0.2}};
    double value;
    for (size_t i = 0; i < COUNT_OF(good); i++)
        require(tlb_parse_number(good[i].text, &value) && value == good[i].value, "%s", good[i].text);
    static const char *const bad[] = {"", "-", ".", "1,5", "0x10", "nan", "inf", "1e", "1e999", "1 2", "3px"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        require(!tlb_parse_number(bad[i], &value), "%s was taken", bad[i]);
}

static const char sample[] = "\n<?xml version='1.0'?>\n<a n='3'>one<b w='wide'/>\n<c>&lt;in</c><b on='1'/>two</a>";

static void xml_keeps_text_lines_and_the_first_fault(void **state) {
    (void)state;
    tlb_xml xml;
    assert_ok(parse_xml(tlb_heap_allocator(), sample, &xml));
    assert_string_equal(xml.root->text, "one\ntwo");
    assert_string_equal(tlb_xml_child(xml.root, "c")->text, "<in");
    const tlb_xml_node *first = tlb_xml_child(xml.root, "b"), *second = tlb_xml_next(first, "b");
    assert_int_equal(second->line, 4);
    assert_true(tlb_xml_bool(second, "on", false));
    assert_int_equal(tlb_xml_int(xml.root, "n", 0, 0, 9), 3);
    assert_ok(tlb_source_status(&xml.source, &test_error));
    assert_int_equal(tlb_xml_int(first, "w", 0, 1, 9), 1);
    tlb_xml_require(second, "w");
    assert_refused(tlb_source_status(&xml.source, &test_error), "a.xml:3: <b> has w=\"wide\"");
    tlb_xml_release(&xml);
}

static void bad_xml_is_refused(void **state) {
    (void)state;
    tlb_xml xml;
    tlb_allocator heap = tlb_heap_allocator();
    assert_refused(parse_xml(heap, "<a>\n<b></a>", &xml), "a.xml:2: broken XML: mismatched tag");
    assert_refused(parse_xml(heap, "", &xml), "no element found");
    assert_refused(parse_xml(heap, "<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>", &xml), "entities");
    const char *deep = "";
    for (int i = 0; i <= TLB_XML_MAX_DEPTH; i++)
        deep = test_format("%s<a>", deep);
    assert_refused(parse_xml(heap, deep, &xml), "more than 128 deep");
}

static void xml_leaks_nothing_when_memory_runs_out(void **state) {
    (void)state;
    tlb_status status = TLB_ERR_MEMORY;
    for (size_t fail_at = 1; status == TLB_ERR_MEMORY; fail_at++) {
        test_heap heap = {.fail_at = fail_at};
        tlb_xml xml;
        status = parse_xml(test_allocator(&heap), sample, &xml);
        if (status == TLB_OK)
            tlb_xml_release(&xml);
        assert_int_equal(heap.live_bytes, 0);
    }
    assert_ok(status);
}

static void json_faults_name_a_line_or_a_path(void **state) {
    (void)state;
    tlb_json json;
    assert_refused(tlb_json_parse(tlb_heap_allocator(), "a.json", "{\n\"a\" 1}", 8, &json, &test_error),
                   "a.json:2: broken JSON");
    const char *text = "{\"frames\": [{\"w\": 2, \"h\": null}, {\"w\": 2.5}]}";
    assert_ok(tlb_json_parse(tlb_heap_allocator(), "a.json", text, strlen(text), &json, &test_error));
    const json_t *frames = tlb_json_array(&json, json.root, "frames");
    assert_int_equal(tlb_json_int(&json, json_array_get(frames, 0), "w", 0, 0, 9), 2);
    assert_int_equal(tlb_json_int(&json, json_array_get(frames, 0), "h", 7, 0, 9), 7);
    assert_ok(tlb_source_status(&json.source, &test_error));
    tlb_json_int(&json, json_array_get(frames, 1), "w", 0, 0, 9);
    assert_refused(tlb_source_status(&json.source, &test_error), "a.json: frames[1].w is 2.5, but it must be a whole");
    tlb_json_release(&json);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_decimal_and_finite),
        cmocka_unit_test(xml_keeps_text_lines_and_the_first_fault),
        cmocka_unit_test(bad_xml_is_refused),
        cmocka_unit_test(xml_leaks_nothing_when_memory_runs_out),
        cmocka_unit_test(json_faults_name_a_line_or_a_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
