#include "records/xml.h"

const char *xml_value_in(const xml_element *element, const char *space, const char *name) {
    for (size_t i = 0; i < element->attribute_count; i++) {
        const xml_attribute *attribute = &element->attributes[i];
        if (strcmp(attribute->name, name) == 0 && strcmp(attribute->space, space) == 0)
            return attribute->value;
    }
    return NULL;
}

const char *xml_value(const xml_element *element, const char *name) {
    return xml_value_in(element, "", name);
}

const char *xml_value_or(const xml_element *element, const char *name, const char *otherwise) {
    const char *value = xml_value(element, name);
    return value ? value : otherwise;
}

const xml_element *xml_child(const xml_element *element, const char *name) {
    const xml_element *child = element->child;
    while (child && strcmp(child->name, name) != 0)
        child = child->next;
    return child;
}

#ifndef HAVE_EXPAT

const xml_element *xml_parse(slice text, arena *memory, problem *why) {
    (void)text;
    (void)memory;
    problem_set(why, "XML needs the expat library, and this collide was built without it");
    return NULL;
}

#else

#define XML_DTD 1 /* before version 2.6, expat.h declares the limits on entities only with this */
#include <expat.h>

enum {
    SEPARATOR = '\n', /* expat joins a namespace and a name with it */
};

typedef struct open_element {
    xml_element *element, *last_child;
    size_t text_start, run_start; /* of all its text; of that since the last tag */
} open_element;

typedef struct tree_builder {
    XML_Parser parser;
    arena *memory;
    problem *why;
    bool has_failed;
    size_t bytes_left, default_bytes;
    buffer text;                          /* of all open elements, the innermost last */
    open_element open[MAX_XML_DEPTH + 1]; /* the first stands for the document */
    size_t depth;
    const char *style_sheet;
} tree_builder;

static size_t lines_read(const tree_builder *tree) {
    return (size_t)XML_GetCurrentLineNumber(tree->parser) - 1;
}

/* Ends the parse, once `why` is set. Expat may still call a handler afterwards. */
static void stop(tree_builder *tree) {
    tree->why->lines_down = lines_read(tree);
    tree->has_failed = true;
    XML_StopParser(tree->parser, XML_FALSE);
}

static bool spend(tree_builder *tree, size_t bytes) {
    if (!tree->has_failed && bytes > tree->bytes_left) {
        problem_set(tree->why, "the XML is beyond the limit of %d MiB in memory", MAX_XML_TREE_BYTES >> 20);
        stop(tree);
    }
    tree->bytes_left -= tree->has_failed ? 0 : bytes;
    return !tree->has_failed;
}

static const char *copy_text(tree_builder *tree, const char *text) {
    size_t length = strlen(text);
    return spend(tree, length + sizeof(double)) ? arena_text(tree->memory, text, length) : "";
}

static void copy_name(tree_builder *tree, const char *joined, const char **space, const char **name) {
    const char *separator = strrchr(joined, SEPARATOR);
    size_t length = separator ? (size_t)(separator - joined) : 0;
    *space = length > 0 && spend(tree, length) ? arena_text(tree->memory, joined, length) : "";
    *name = copy_text(tree, separator ? separator + 1 : joined);
}

/* Expat does not count what a DTD's default values add. */
static bool count_defaults(tree_builder *tree, const char **pairs) {
    for (pairs += XML_GetSpecifiedAttributeCount(tree->parser); *pairs; pairs++)
        tree->default_bytes += strlen(*pairs) + 1;
    if (tree->default_bytes <= MAX_XML_ENTITY_BYTES)
        return true;
    problem_set(tree->why, "default attributes expand the XML beyond the limit of %d MiB",
                MAX_XML_ENTITY_BYTES >> 20);
    stop(tree);
    return false;
}

/* At each tag. */
static void end_run(tree_builder *tree) {
    open_element *open = &tree->open[tree->depth];
    size_t length = tree->text.length - open->run_start;
    if (length > 0)
        *(open->last_child ? &open->last_child->tail : &open->element->lead) =
            arena_text(tree->memory, tree->text.bytes + open->run_start, length);
    open->run_start = tree->text.length;
}

static void start_element(void *context, const char *name, const char **pairs) {
    tree_builder *tree = context;
    size_t count = 0;
    while (pairs[2 * count])
        count++;
    if (!spend(tree, sizeof(xml_element) + count * sizeof(xml_attribute)) || !count_defaults(tree, pairs))
        return;
    if (tree->depth == MAX_XML_DEPTH) {
        problem_set(tree->why, "elements are nested beyond the limit of %d", MAX_XML_DEPTH);
        stop(tree);
        return;
    }
    xml_attribute *attributes = arena_take(tree->memory, count, sizeof *attributes);
    for (size_t i = 0; i < count; i++) {
        copy_name(tree, pairs[2 * i], &attributes[i].space, &attributes[i].name);
        attributes[i].value = copy_text(tree, pairs[2 * i + 1]);
    }
    end_run(tree);
    open_element *outer = &tree->open[tree->depth];
    xml_element *element = arena_take(tree->memory, 1, sizeof *element);
    *element = (xml_element){.text = "",
                             .lead = "",
                             .tail = "",
                             .style_sheet = tree->depth == 0 ? tree->style_sheet : NULL,
                             .attributes = attributes,
                             .attribute_count = count,
                             .lines_down = lines_read(tree),
                             .parent = outer->element};
    copy_name(tree, name, &element->space, &element->name);
    if (outer->last_child)
        outer->last_child->next = element;
    else if (outer->element)
        outer->element->child = element;
    outer->last_child = element;
    tree->open[++tree->depth] = (open_element){element, NULL, tree->text.length, tree->text.length};
}

static void add_text(void *context, const char *text, int length) {
    tree_builder *tree = context;
    if (spend(tree, (size_t)length))
        buffer_add(&tree->text, text, (size_t)length);
}

static void end_element(void *context, const char *name) {
    tree_builder *tree = context;
    (void)name;
    if (tree->has_failed)
        return;
    end_run(tree);
    const open_element *closed = &tree->open[tree->depth--];
    const char *all = buffer_text(&tree->text);
    slice text = {all + closed->text_start, all + tree->text.length};
    if (slice_length(slice_trim(text)) > 0)
        closed->element->text = !closed->last_child
                                    ? closed->element->lead
                                    : arena_text(tree->memory, text.start, slice_length(text));
    tree->text.length = closed->text_start;
}

static void note_instruction(void *context, const char *target, const char *data) {
    tree_builder *tree = context;
    if (!tree->style_sheet && strcmp(target, "xml-stylesheet") == 0)
        tree->style_sheet = copy_text(tree, data);
}

static void refuse_entity(void *context, const char *name, int is_parameter) {
    tree_builder *tree = context;
    if (is_parameter || tree->has_failed)
        return;
    problem_set(tree->why, "the entity \"%s\" is not defined in this file, and no other is opened for it",
                excerpt_of(slice_of(name)).text);
    stop(tree);
}

static int refuse_external(XML_Parser parser, const char *scope, const char *base, const char *address,
                           const char *public_id) {
    (void)scope;
    (void)base;
    (void)public_id;
    refuse_entity(XML_GetUserData(parser), address, false);
    return XML_STATUS_ERROR;
}

static void explain(tree_builder *tree, slice text) {
    enum XML_Error error = XML_GetErrorCode(tree->parser);
    const xml_element *open = tree->open[tree->depth].element;
    bool is_cut = error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN ||
                  error == XML_ERROR_PARTIAL_CHAR || error == XML_ERROR_UNCLOSED_CDATA_SECTION;
    if (error == XML_ERROR_AMPLIFICATION_LIMIT_BREACH)
        problem_set(tree->why, "entities expand the XML beyond the limit of %d MiB, or twice its size",
                    MAX_XML_ENTITY_BYTES >> 20);
    else if (error == XML_ERROR_INVALID_TOKEN && !utf8_is_valid(text))
        problem_set(tree->why, "invalid UTF-8" NAME_THE_ENCODING);
    else if (is_cut && open)
        problem_set(tree->why, "the XML is cut off inside <%s>", excerpt_of(slice_of(open->name)).text);
    else if (is_cut)
        problem_set(tree->why, "the XML is cut off");
    else if (error == XML_ERROR_TAG_MISMATCH && open)
        problem_set(tree->why, "bad XML: expected </%s>", excerpt_of(slice_of(open->name)).text);
    else
        problem_set(tree->why, "bad XML: %s", XML_ErrorString(error));
    tree->why->lines_down = lines_read(tree);
}

const xml_element *xml_parse(slice text, arena *memory, problem *why) {
    XML_Parser parser = XML_ParserCreateNS("UTF-8", SEPARATOR); /* it is decoded, whatever it declares */
    if (!parser)
        out_of_memory();
    tree_builder tree = {.parser = parser, .memory = memory, .why = why, .bytes_left = MAX_XML_TREE_BYTES};
    XML_SetUserData(parser, &tree);
    XML_SetElementHandler(parser, start_element, end_element);
    XML_SetCharacterDataHandler(parser, add_text);
    XML_SetProcessingInstructionHandler(parser, note_instruction);
    XML_SetExternalEntityRefHandler(parser, refuse_external);
    XML_SetSkippedEntityHandler(parser, refuse_entity);
    XML_SetBillionLaughsAttackProtectionActivationThreshold(parser, MAX_XML_ENTITY_BYTES);
    XML_SetBillionLaughsAttackProtectionMaximumAmplification(parser, 2);
    bool is_parsed = (slice_length(text) <= MAX_XML_TREE_BYTES || spend(&tree, slice_length(text))) &&
                     XML_Parse(parser, text.start, (int)slice_length(text), XML_TRUE) == XML_STATUS_OK &&
                     !tree.has_failed;
    if (!is_parsed && !tree.has_failed)
        explain(&tree, text);
    XML_ParserFree(parser);
    buffer_free(&tree.text);
    return is_parsed ? tree.open[0].last_child : NULL;
}

#endif
