#include "content/sources.h"

#include "messages/field.h"
#include "messages/mapping.h"
#include "messages/text_file.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#define WORD_SEPARATORS " \t\n\"',:[]{}"

struct sources {
    arena_t *arena;
    problems_t *problems;
    GPtrArray *documents;     /* A Warren__WorldFile each. */
    GHashTable *unread_words; /* Every word of the files that were read only in part. */
    bool has_unseen_text;     /* Some file could not be looked into at all. */
};

bool sources_is_world_file(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot != NULL &&
           (g_ascii_strcasecmp(dot, ".yaml") == 0 || g_ascii_strcasecmp(dot, ".yml") == 0 ||
            g_ascii_strcasecmp(dot, ".json") == 0);
}

bool sources_is_skipped(const char *name, int depth)
{
    bool is_tests = depth == 1 && strcmp(name, "tests") == 0;
    return depth > 0 && (name[0] == '.' || is_tests);
}

static int compare_names(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

FTS *sources_open_tree(const char *path)
{
    char *roots[] = {(char *)path, NULL};
    return fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, compare_names);
}

static void report_unseen(sources_t *sources, const char *path, const char *why)
{
    place_t place = {problems_keep_path(sources->problems, path), 0};
    problems_add(sources->problems, place, "cannot be read: %s", why);
    sources->has_unseen_text = true;
}

/* Links can lead to a file or folder twice, or in a circle. */
static bool is_first_visit(GHashTable *visited, const FTSENT *entry)
{
    return g_hash_table_add(visited, g_strdup_printf("%ju:%ju", (uintmax_t)entry->fts_statp->st_dev,
                                                     (uintmax_t)entry->fts_statp->st_ino));
}

/* Returns the size of all the files that it has added to `paths`. */
static uint64_t walk(sources_t *sources, FTS *tree, GPtrArray *paths)
{
    g_autoptr(GHashTable) visited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    uint64_t bytes = 0;
    FTSENT *entry = NULL;
    while (paths->len <= WORLD_FILES_MAX && (entry = fts_read(tree)) != NULL) {
        int kind = entry->fts_info;
        bool is_wanted = entry->fts_level == 0 || sources_is_world_file(entry->fts_name);
        if (sources_is_skipped(entry->fts_name, entry->fts_level) ||
            (kind == FTS_D && !is_first_visit(visited, entry))) {
            fts_set(tree, entry, FTS_SKIP);
        } else if (kind == FTS_F && is_wanted && is_first_visit(visited, entry)) {
            g_ptr_array_add(paths, g_strdup(entry->fts_path));
            bytes += (uint64_t)entry->fts_statp->st_size;
        } else if (kind == FTS_DNR || (is_wanted && (kind == FTS_NS || kind == FTS_ERR))) {
            report_unseen(sources, entry->fts_path, g_strerror(entry->fts_errno));
        } else if (is_wanted && (kind == FTS_SLNONE || kind == FTS_DEFAULT)) {
            report_unseen(sources, entry->fts_path, "it is a broken link or a special file");
        }
    }
    return bytes;
}

static GPtrArray *find_files(sources_t *sources, const char *path)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    FTS *tree = sources_open_tree(path);
    if (tree == NULL) {
        report_unseen(sources, path, g_strerror(errno));
        return paths;
    }
    uint64_t bytes = walk(sources, tree, paths);
    fts_close(tree);
    if (paths->len > WORLD_FILES_MAX || bytes > (uint64_t)WORLD_MIB_MAX << 20) {
        g_autofree char *why = g_strdup_printf("a world holds at most %d files and %d MiB",
                                               WORLD_FILES_MAX, WORLD_MIB_MAX);
        report_unseen(sources, path, why);
        g_ptr_array_set_size(paths, 0);
    }
    return paths;
}

static void note_unread_words(sources_t *sources, const char *path)
{
    g_autoptr(problems_t) reported_before = problems_new();
    g_autoptr(GString) text = text_file_read(path, (encoding_t){NULL, ""}, reported_before);
    if (text == NULL) {
        sources->has_unseen_text = true;
        return;
    }
    char *rest = text->str;
    for (char *word = NULL; (word = strtok_r(rest, WORD_SEPARATORS, &rest)) != NULL;) {
        g_hash_table_add(sources->unread_words, g_strdup(word));
    }
}

/* Whether every list of definitions in the document was read whole. */
static bool is_whole(const sources_t *sources, const ProtobufCMessage *document, const node_t *node)
{
    size_t read = 0;
    for (size_t i = 0; i < document->descriptor->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &document->descriptor->fields[i];
        if (!problems_is_sound(sources->problems, field_member(document, field))) {
            return false;
        }
        read += field_count(document, field) > 0;
    }
    return read >= node->count && node->kind != NODE_SCALAR && (read > 0 || node->count == 0);
}

static void read_file(sources_t *sources, const char *path)
{
    g_autoptr(arena_t) nodes = arena_new();
    size_t problems_before = problems_count(sources->problems);
    const node_t *documents = node_from_file(nodes, path, sources->problems);
    bool whole = documents != NULL;
    for (size_t i = 0; documents != NULL && i < documents->count; i++) {
        Warren__WorldFile *document = arena_alloc(sources->arena, sizeof(*document));
        warren__world_file__init(document);
        mapping_merge_node(sources->arena, &document->base, &documents->children[i], path,
                           sources->problems);
        g_ptr_array_add(sources->documents, document);
        whole = whole && is_whole(sources, &document->base, &documents->children[i]);
    }
    if (!whole && problems_count(sources->problems) > problems_before) {
        note_unread_words(sources, path);
    }
}

static void join_lists(sources_t *sources, ProtobufCMessage *content,
                       const ProtobufCFieldDescriptor *field)
{
    size_t total = 0;
    for (guint i = 0; i < sources->documents->len; i++) {
        total += field_count(sources->documents->pdata[i], field);
    }
    void **joined = arena_alloc(sources->arena, total * sizeof(*joined));
    *(void **)field_member(content, field) = joined;
    field_set_count(content, field, total);
    for (guint i = 0; i < sources->documents->len; i++) {
        const ProtobufCMessage *document = sources->documents->pdata[i];
        for (size_t j = 0; j < field_count(document, field); j++) {
            *joined++ = *(void **)field_value(document, field, j);
        }
    }
}

static void take_single(sources_t *sources, ProtobufCMessage *content,
                        const ProtobufCFieldDescriptor *field)
{
    void **first = field_member(content, field);
    for (guint i = 0; i < sources->documents->len; i++) {
        void *given = *(void **)field_member(sources->documents->pdata[i], field);
        if (*first == NULL) {
            *first = given;
        } else if (given != NULL) {
            place_t place = problems_origin(sources->problems, *first);
            problems_add_at(sources->problems, given, "'%s' is given twice; the first is at %s:%u",
                            field->name, place.file, place.line);
        }
    }
}

sources_t *sources_read(const char *path, arena_t *arena, Warren__WorldFile *content,
                        problems_t *problems)
{
    sources_t *sources = g_new0(sources_t, 1);
    sources->arena = arena;
    sources->problems = problems;
    sources->documents = g_ptr_array_new();
    sources->unread_words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    g_autoptr(GPtrArray) paths = find_files(sources, path);
    for (guint i = 0; i < paths->len; i++) {
        read_file(sources, paths->pdata[i]);
    }
    /* Every top-level key holds a message or a list of them. */
    for (size_t i = 0; i < content->base.descriptor->n_fields; i++) {
        const ProtobufCFieldDescriptor *field = &content->base.descriptor->fields[i];
        if (field->label == PROTOBUF_C_LABEL_REPEATED) {
            join_lists(sources, &content->base, field);
        } else {
            take_single(sources, &content->base, field);
        }
    }
    return sources;
}

void sources_free(sources_t *sources)
{
    g_ptr_array_unref(sources->documents);
    g_hash_table_unref(sources->unread_words);
    g_free(sources);
}

bool sources_may_hide(const sources_t *sources, const char *id)
{
    if (sources == NULL) {
        return false;
    }
    g_autofree char *first_word = g_strndup(id, strcspn(id, WORD_SEPARATORS));
    return sources->has_unseen_text || g_hash_table_contains(sources->unread_words, first_word);
}
