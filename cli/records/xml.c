#include "records/records.h"

const char *xml_value_in(const xml_element *element, const char *space, const char *name) {
    for (size_t i = 0; i < element->attributes.count; i++) {
        const xml_attribute *attribute = &element->attributes.items[i];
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

const xml_element *xml_parse(task *in, const cJSON *parent, slice text) {
    (void)text;
    refuse(in, parent, NEEDS_EXPAT);
}

#else

#define XML_DTD 1 /* before version 2.6, expat.h declares the limits on entities only with this */
#include <expat.h>

enum {
    SEPARATOR = '\n',           /* expat joins a namespace and a name with it */
    MAX_ENTITY_BYTES = 8 << 20, /* past this size, entities may no more than double a document. The default
                                   values of attributes have the same limit in all */
    MAX_TREE_BYTES = 256 << 20,
};

typedef struct open_element {
    xml_element *element, *last_child;
    size_t text_start, run_start; /* of all its text; of that since the last tag */
} open_element;

typedef struct tree_builder {
    XML_Parser parser;
    arena *memory;
    const char *fault; /* once it is set, expat may still call a handler */
    int lines_down;
    size_t bytes, default_bytes;
    buffer text;                          /* of all open elements, the innermost last */
    open_element open[MAX_XML_DEPTH + 1]; /* the first stands for the document */
    size_t depth;
    const char *style_sheet;
} tree_builder;

static bool stop(tree_builder *tree, const char *fault) {
    tree->lines_down = tree->fault ? tree->lines_down : (int)XML_GetCurrentLineNumber(tree->parser) - 1;
    tree->fault = tree->fault ? tree->fault : fault;
    XML_StopParser(tree->parser, XML_FALSE);
    return false;
}

static bool spend(tree_builder *tree, size_t bytes) {
    return !tree->fault && ((tree->bytes += bytes) <= MAX_TREE_BYTES ||
                            stop(tree, "the XML is beyond the limit of 256 MiB in memory"));
}

static const char *copy_text(tree_builder *tree, slice text) {
    return text.start < text.end && spend(tree, slice_length(text) + sizeof(double))
               ? arena_text(tree->memory, text)
               : "";
}

static xml_attribute copy_attribute(tree_builder *tree, const char *joined, const char *value) {
    const char *separator = strrchr(joined, SEPARATOR);
    return (xml_attribute){copy_text(tree, (slice){joined, separator ? separator : joined}),
                           copy_text(tree, slice_of(separator ? separator + 1 : joined)),
                           copy_text(tree, slice_of(value))};
}

/* At each tag. */
static void end_run(tree_builder *tree) {
    open_element *open = &tree->open[tree->depth];
    slice text = buffer_slice(&tree->text);
    if (tree->text.length > open->run_start)
        *(open->last_child ? &open->last_child->tail : &open->element->lead) =
            arena_text(tree->memory, (slice){text.start + open->run_start, text.end});
    open->run_start = tree->text.length;
}

static void start_element(void *context, const char *name, const char **pairs) {
    tree_builder *tree = context;
    size_t count = 0, specified = (size_t)XML_GetSpecifiedAttributeCount(tree->parser) / 2;
    for (; pairs[2 * count]; count++) /* expat does not count what a DTD's default values add */
        tree->default_bytes +=
            count < specified ? 0 : strlen(pairs[2 * count]) + strlen(pairs[2 * count + 1]) + 2;
    if (tree->default_bytes > MAX_ENTITY_BYTES)
        stop(tree, "default attributes expand the XML beyond the limit of 8 MiB");
    if (tree->depth == MAX_XML_DEPTH)
        stop(tree, "elements are nested beyond the limit of 256");
    if (!spend(tree, sizeof(xml_element) + count * sizeof(xml_attribute)))
        return;
    xml_attribute *attributes = arena_take(tree->memory, count, sizeof *attributes),
                  tag = copy_attribute(tree, name, "");
    for (size_t i = 0; i < count; i++)
        attributes[i] = copy_attribute(tree, pairs[2 * i], pairs[2 * i + 1]);
    end_run(tree);
    open_element *outer = &tree->open[tree->depth];
    xml_element *element =
        NEW(tree->memory, xml_element, tag.space, tag.name, "", "", "",
            tree->depth == 0 ? tree->style_sheet : NULL, {attributes, count},
            *json_new(tree->memory, NULL, tag.name, cJSON_Invalid), .parent = outer->element);
    element->place.valueint = (int)XML_GetCurrentLineNumber(tree->parser) - 1;
    if (outer->element)
        *(outer->last_child ? &outer->last_child->next : &outer->element->child) = element;
    outer->last_child = element;
    tree->open[++tree->depth] = (open_element){element, NULL, tree->text.length, tree->text.length};
}

static void add_text(void *context, const char *text, int length) {
    tree_builder *tree = context;
    if (spend(tree, (size_t)length))
        buffer_add(&tree->text, slice_of_bytes(text, (size_t)length));
}

static void end_element(void *context, const char *name) {
    tree_builder *tree = context;
    (void)name;
    if (tree->fault)
        return;
    end_run(tree);
    const open_element *closed = &tree->open[tree->depth--];
    slice text = buffer_slice(&tree->text);
    text.start += closed->text_start;
    if (slice_length(slice_trim(text)) > 0)
        closed->element->text = closed->last_child ? arena_text(tree->memory, text) : closed->element->lead;
    tree->text.length = closed->text_start;
}

static void note_instruction(void *context, const char *target, const char *data) {
    tree_builder *tree = context;
    if (!tree->style_sheet && strcmp(target, "xml-stylesheet") == 0)
        tree->style_sheet = copy_text(tree, slice_of(data));
}

static void refuse_entity(void *context, const char *name, int is_parameter) {
    tree_builder *tree = context;
    if (!is_parameter)
        stop(tree,
             arena_printf(tree->memory,
                          "the entity \"%s\" is not defined in this file, and no other is opened for it",
                          SHOWN(name)));
}

static int refuse_external(XML_Parser parser, const char *scope, const char *base, const char *address,
                           const char *public_id) {
    (void)scope, (void)base, (void)public_id;
    refuse_entity(XML_GetUserData(parser), address, false);
    return XML_STATUS_ERROR;
}

static const char *explain(const tree_builder *tree, slice text) {
    enum XML_Error error = XML_GetErrorCode(tree->parser);
    const xml_element *open = tree->open[tree->depth].element;
    if (error == XML_ERROR_AMPLIFICATION_LIMIT_BREACH)
        return "entities expand the XML beyond the limit of 8 MiB, or twice its size";
    if (error == XML_ERROR_INVALID_TOKEN && !utf8_is_valid(text))
        return "invalid UTF-8" NAME_THE_ENCODING;
    if (error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN ||
        error == XML_ERROR_PARTIAL_CHAR || error == XML_ERROR_UNCLOSED_CDATA_SECTION)
        return open ? arena_printf(tree->memory, "the XML is cut off inside <%s>", SHOWN(open->name))
                    : "the XML is cut off";
    if (error == XML_ERROR_TAG_MISMATCH && open)
        return arena_printf(tree->memory, "bad XML: expected </%s>", SHOWN(open->name));
    return arena_printf(tree->memory, "bad XML: %s", XML_ErrorString(error));
}

const xml_element *xml_parse(task *in, const cJSON *parent, slice text) {
    XML_Parser parser = XML_ParserCreateNS("UTF-8", SEPARATOR); /* it is decoded, whatever it declares */
    if (!parser)
        out_of_memory();
    tree_builder tree = {parser, .memory = in->memory};
    XML_SetUserData(parser, &tree);
    XML_SetElementHandler(parser, start_element, end_element);
    XML_SetCharacterDataHandler(parser, add_text);
    XML_SetProcessingInstructionHandler(parser, note_instruction);
    XML_SetExternalEntityRefHandler(parser, refuse_external);
    XML_SetSkippedEntityHandler(parser, refuse_entity);
    XML_SetBillionLaughsAttackProtectionActivationThreshold(parser, MAX_ENTITY_BYTES);
    XML_SetBillionLaughsAttackProtectionMaximumAmplification(parser, 2);
    if (XML_Parse(parser, text.start, (int)slice_length(text), XML_TRUE) != XML_STATUS_OK)
        stop(&tree, explain(&tree, text));
    XML_ParserFree(parser);
    buffer_free(&tree.text);
    cJSON *at = json_new(in->memory, parent, NULL, cJSON_Invalid);
    at->valueint = tree.lines_down;
    if (tree.fault)
        refuse(in, at, "%s", tree.fault);
    return tree.open[0].last_child;
}

#endif
