#include "support/testing.h"

#include "records/records.h"

static arena memory;
static task in = {.memory = &memory, .where = {"a.xml", 1}};

static void assert_refused(const char *text, const char *cause, size_t lines_down) {
    in.why.cause = "";
    TRY (&in)
        xml_parse(&in, NULL, slice_of(text));
    if (!strstr(in.why.cause, cause))
        fail_msg("\"%s\" does not say \"%s\"", in.why.cause, cause);
    assert_int_equal(in.why.where.line, 1 + lines_down);
    arena_free(&memory);
}

#ifdef HAVE_EXPAT

static void the_tree_has_namespaces_text_and_lines(void **state) {
    (void)state;
    const char *text = "<?xml version='1.0' encoding='UTF-16'?>\n"
                       "<!DOCTYPE a SYSTEM 'absent.dtd' [<!ENTITY e 'two'>]>\n"
                       "<a xmlns='urn:a' xmlns:p='urn:p' k='1' p:k='&e;'>one\n"
                       "<b> </b><p:c>inner</p:c><![CDATA[<]]></a>";
    const xml_element *root = xml_parse(&in, NULL, slice_of(text));
    assert_string_equal(root->space, "urn:a");
    assert_string_equal(root->text, "one\n<");
    assert_string_equal(xml_value(root, "k"), "1");
    assert_string_equal(xml_value_in(root, "urn:p", "k"), "two");
    assert_string_equal(root->child->text, "");
    const xml_element *last = xml_child(root, "c");
    assert_ptr_equal(last, root->child->next);
    assert_ptr_equal(last->parent, root);
    assert_string_equal(last->text, "inner");
    assert_int_equal(last->place.valueint, 3);
    arena_free(&memory);
}

static void faults_have_a_cause_and_a_line(void **state) {
    (void)state;
    assert_refused("<a>\n<b>\n<c x='", "cut off inside <b>", 2);
    assert_refused("<a>\n<b></a>", "expected </b>", 1);
    assert_refused("<!DOCTYPE a [<!ENTITY e SYSTEM 'side.txt'>]>\n<a>&e;</a>", "\"side.txt\" is not defined",
                   1);
    assert_refused("<!DOCTYPE a SYSTEM 'absent.dtd'><a>&e;</a>", "\"e\" is not defined", 0);
}

static void depth_and_entities_have_limits(void **state) {
    (void)state;
    buffer text = {0};
    for (int i = 0; i <= MAX_XML_DEPTH; i++)
        buffer_add_text(&text, "<a>");
    assert_refused(buffer_text(&text), "nested beyond the limit", 0);
    text.length = 0;
    buffer_printf(&text, "<!DOCTYPE a [<!ENTITY e0 '%0100d'>", 0);
    for (int i = 0; i < 40; i++)
        buffer_printf(&text, "<!ENTITY e%d '&e%d;&e%d;'>", i + 1, i, i);
    buffer_add_text(&text, "]><a k='&e40;'/>");
    assert_refused(buffer_text(&text), "entities expand", 0);
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tree_has_namespaces_text_and_lines),
        cmocka_unit_test(faults_have_a_cause_and_a_line),
        cmocka_unit_test(depth_and_entities_have_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else

static void the_refusal_names_the_library(void **state) {
    (void)state;
    assert_refused("<a/>", "expat", 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_refusal_names_the_library)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#endif
