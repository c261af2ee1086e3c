/* Builds nodes from libfyaml's events. Its own document builder is not used: that one recurses
 * without a useful limit, copies what aliases stand for, and stops at the first repeated key. */
#include "messages/node.h"

#include "messages/text_file.h"
#include "messages/yaml_events.h"

#include <string.h>

/* A finished value. Its weight is about the bytes that it takes with its aliases written out. */
typedef struct {
    node_t node;
    uint64_t weight;
} value_t;

/* A list or map that has not ended yet. */
typedef struct {
    value_t value;
    const char *anchor;
    guint first_child; /* In `pending`. */
    node_t key;        /* In a map, a key that waits for its value. */
} frame_t;

typedef struct {
    arena_t *arena;
    problems_t *problems;
    place_t place;
    uint32_t lines_taken;
    const char *untaken; /* The file's text after those lines. */
    GArray *pending;     /* The children of all open frames. */
    GHashTable *anchors; /* Name to value_t. */
    uint64_t alias_weight;
    size_t depth;
    frame_t frames[NODE_DEPTH_MAX + 1]; /* The first is the list of documents. */
} builder_t;

#define REFUSE(builder, ...) \
    (problems_add((builder)->problems, (builder)->place, __VA_ARGS__), false)

/* NULL if it holds a NUL. */
static const char *copy_text(builder_t *builder, struct fy_token *token)
{
    size_t size = 0;
    const char *text = token != NULL ? fy_token_get_text(token, &size) : NULL;
    if (text == NULL) {
        return "";
    }
    if (memchr(text, '\0', size) != NULL) {
        return NULL;
    }
    return memcpy(arena_alloc(builder->arena, size + 1), text, size);
}

static const char *anchor_of(builder_t *builder, struct fy_event *event)
{
    struct fy_token *token = fy_event_get_anchor_token(event);
    return token != NULL ? copy_text(builder, token) : NULL;
}

static bool add_value(builder_t *builder, value_t value, const char *anchor)
{
    if (anchor != NULL) {
        value_t *kept = arena_alloc(builder->arena, sizeof(*kept));
        *kept = value;
        g_hash_table_insert(builder->anchors, (char *)anchor, kept);
    }
    frame_t *frame = &builder->frames[builder->depth];
    frame->value.weight += value.weight;
    if (frame->value.node.kind == NODE_MAP) {
        if (frame->key.text == NULL) {
            frame->key = value.node;
            return value.node.text != NULL ||
                   REFUSE(builder, "a key must be a word, not a list or a mapping");
        }
        value.node.key = g_steal_pointer(&frame->key.text);
        value.node.line = frame->key.line;
    }
    g_array_append_val(builder->pending, value.node);
    return true;
}

/* libfyaml 0.7 reads two escaped apostrophes in a row as three, and then loses the end of the text
 * to make room. Reading it a byte at a time shows the three, and does no harm. */
static bool has_misread_apostrophes(struct fy_token *token)
{
    enum {
        MISREAD_RUN = 3
    };
    if (token == NULL || fy_token_scalar_style(token) != FYSS_SINGLE_QUOTED) {
        return false;
    }
    struct fy_token_iter *bytes = fy_token_iter_create(token);
    int run = 0;
    for (int byte; run < MISREAD_RUN && (byte = fy_token_iter_getc(bytes)) >= 0;) {
        run = byte == '\'' ? run + 1 : 0;
    }
    fy_token_iter_destroy(bytes);
    return run == MISREAD_RUN;
}

/* Lines are asked for in order. One that was asked for before is empty, so that a long line is
 * searched only once. */
static char *take_line(builder_t *builder, uint32_t line)
{
    const char *start = "";
    for (; builder->lines_taken < line; builder->lines_taken++) {
        start = builder->untaken;
        const char *end = strchrnul(start, '\n');
        builder->untaken = *end != '\0' ? end + 1 : end;
    }
    return g_strndup(start, strcspn(start, "\n"));
}

/* Called when a key gets no value. As in `colour: #abc`, a comment with no space after its mark is
 * taken to have been meant as the value. */
static bool check_is_not_commented_out(builder_t *builder)
{
    const node_t *key = &builder->frames[builder->depth].key;
    if (key->text == NULL || key->text[0] == '\0') {
        return true;
    }
    g_autofree char *line = take_line(builder, key->line);
    char *rest = strstr(line, key->text);
    if (rest == NULL) {
        return true;
    }
    rest += strlen(key->text);
    rest += strspn(rest, "\"': \t");
    if (rest[0] != '#' || !g_ascii_isalnum(rest[1])) {
        return true;
    }
    rest[strcspn(rest, " \t\r,}")] = '\0';
    builder->place.line = key->line;
    return REFUSE(builder,
                  "%.80s: has no value, since # starts a comment; write \"%.80s\", with the quotes",
                  key->text, rest);
}

static bool add_scalar(builder_t *builder, struct fy_event *event)
{
    static const char *const nulls[] = {"", "~", "null", "Null", "NULL", NULL};
    struct fy_token *token = event->scalar.value;
    if (has_misread_apostrophes(token)) {
        return REFUSE(builder, "put text with several apostrophes in a row in double quotes");
    }
    const char *text = copy_text(builder, token);
    if (text == NULL) {
        return REFUSE(builder, "text cannot hold a NUL character");
    }
    bool is_plain = token == NULL || fy_token_scalar_style(token) == FYSS_PLAIN;
    bool is_null = is_plain && event->scalar.tag == NULL && g_strv_contains(nulls, text);
    if (is_null && text[0] == '\0' && !check_is_not_commented_out(builder)) {
        return false;
    }
    node_t node = {
        .kind = is_null ? NODE_NULL : NODE_SCALAR, .line = builder->place.line, .text = text};
    node.is_block = token != NULL && fy_token_scalar_style(token) == FYSS_LITERAL;
    return add_value(builder, (value_t){node, sizeof(node) + strlen(text)},
                     anchor_of(builder, event));
}

static bool add_alias(builder_t *builder, struct fy_event *event)
{
    const char *name = copy_text(builder, event->alias.anchor);
    const value_t *anchored = g_hash_table_lookup(builder->anchors, name);
    if (anchored == NULL) {
        return REFUSE(builder, "the alias *%.80s has no complete anchor before it in this file",
                      name);
    }
    builder->alias_weight += anchored->weight;
    if (builder->alias_weight > (uint64_t)ALIAS_MIB_MAX << 20) {
        return REFUSE(builder, "aliases expand to more than %d MiB", ALIAS_MIB_MAX);
    }
    value_t value = *anchored;
    value.node.line = builder->place.line;
    value.node.is_block = false;
    return add_value(builder, value, NULL);
}

static bool open_frame(builder_t *builder, node_kind_t kind, struct fy_event *event)
{
    if (builder->depth == NODE_DEPTH_MAX) {
        return REFUSE(builder, "nested more than %d levels deep", NODE_DEPTH_MAX);
    }
    builder->frames[++builder->depth] = (frame_t){
        .value = {{.kind = kind, .line = builder->place.line}, sizeof(node_t)},
        .anchor = anchor_of(builder, event),
        .first_child = builder->pending->len,
    };
    return true;
}

static bool is_merge(const node_t *child)
{
    return child->key != NULL && strcmp(child->key, "<<") == 0;
}

/* Appends the children of the maps that `<<` names. */
static bool inherit(builder_t *builder, node_t merge)
{
    bool is_list = merge.kind == NODE_LIST;
    for (size_t i = 0; i < (is_list ? merge.count : 1); i++) {
        const node_t *source = is_list ? &merge.children[i] : &merge;
        if (source->kind != NODE_MAP) {
            builder->place.line = merge.line;
            return REFUSE(builder, "'<<' takes a mapping or a list of mappings");
        }
        for (size_t j = 0; j < source->count; j++) {
            node_t child = source->children[j];
            child.inherited = true;
            g_array_append_val(builder->pending, child);
        }
    }
    return true;
}

/* Moves the innermost frame's children from `pending` into its node. */
static bool adopt_children(builder_t *builder)
{
    frame_t *frame = &builder->frames[builder->depth];
    GArray *pending = builder->pending;
    for (guint i = frame->first_child; i < pending->len; i++) {
        node_t child = g_array_index(pending, node_t, i);
        if (is_merge(&child) && !inherit(builder, child)) {
            return false;
        }
    }
    node_t *children =
        arena_alloc_raw(builder->arena, (pending->len - frame->first_child) * sizeof(*children));
    for (guint i = frame->first_child; i < pending->len; i++) {
        if (!is_merge(&g_array_index(pending, node_t, i))) {
            children[frame->value.node.count++] = g_array_index(pending, node_t, i);
        }
    }
    frame->value.node.children = children;
    g_array_set_size(pending, frame->first_child);
    return true;
}

static bool close_frame(builder_t *builder)
{
    if (!adopt_children(builder)) {
        return false;
    }
    const frame_t *frame = &builder->frames[builder->depth--];
    return add_value(builder, frame->value, frame->anchor);
}

static bool apply_event(builder_t *builder, struct fy_event *event)
{
    const struct fy_mark *mark = fy_event_start_mark(event);
    if (mark != NULL) {
        builder->place.line = (uint32_t)mark->line + 1;
    }
    struct fy_token *tag = fy_event_get_tag_token(event);
    if (tag != NULL && !g_str_has_prefix(fy_token_get_text0(tag), "tag:yaml.org,2002:")) {
        return REFUSE(builder, "unknown tag '%.80s'; put text that starts with ! in quotes",
                      fy_token_get_text0(tag));
    }
    switch (event->type) {
    case FYET_SCALAR:
        return add_scalar(builder, event);
    case FYET_ALIAS:
        return add_alias(builder, event);
    case FYET_SEQUENCE_START:
        return open_frame(builder, NODE_LIST, event);
    case FYET_MAPPING_START:
        return open_frame(builder, NODE_MAP, event);
    case FYET_SEQUENCE_END:
    case FYET_MAPPING_END:
        return close_frame(builder);
    default:
        return true;
    }
}

static bool parse(builder_t *builder, GString *text)
{
    g_autoptr(yaml_events_t) events = yaml_events_new(text);
    builder->untaken = text->str;
    for (struct fy_event *event = NULL; (event = yaml_events_next(events)) != NULL;) {
        if (!apply_event(builder, event)) {
            return false;
        }
    }
    g_autofree char *fault = yaml_events_fault(events, &builder->place.line);
    return fault == NULL || (check_is_not_commented_out(builder) && REFUSE(builder, "%s", fault));
}

const node_t *node_from_file(arena_t *arena, const char *path, problems_t *problems)
{
    g_autoptr(GString) text =
        text_file_read(path, (encoding_t){NULL, "save it as UTF-8"}, problems);
    if (text == NULL) {
        return NULL;
    }
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(node_t));
    g_autoptr(GHashTable) anchors = g_hash_table_new(g_str_hash, g_str_equal);
    builder_t builder = {
        .arena = arena,
        .problems = problems,
        .place = {problems_keep_path(problems, path), 1},
        .pending = pending,
        .anchors = anchors,
        .frames[0].value.node.kind = NODE_LIST,
    };
    if (!parse(&builder, text) || !adopt_children(&builder)) {
        return NULL;
    }
    node_t *documents = arena_alloc(arena, sizeof(*documents));
    *documents = builder.frames[0].value.node;
    return documents;
}
