/* Follows each folder's index, and splits its files into records. */
#include "content/circle/model.h"

#include "content/circle/parse.h"
#include "messages/text_file.h"

#include <string.h>

typedef struct {
    const char *folder; /* Also the extension of its files. */
    const char *noun;
    size_t record_size;
    void (*parse)(scanner_t *scanner, circle_record_t *record);
    bool is_essential; /* Otherwise its faults are only warnings. */
} format_t;

static const format_t formats[CIRCLE_KINDS] = {
    [CIRCLE_ZONES] = {"zon", "zone", sizeof(circle_zone_t), circle_parse_zone, true},
    [CIRCLE_ROOMS] = {"wld", "room", sizeof(circle_room_t), circle_parse_room, true},
    [CIRCLE_OBJECTS] = {"obj", "object", sizeof(circle_object_t), circle_parse_object, true},
    [CIRCLE_MOBS] = {"mob", "mob", sizeof(circle_mob_t), circle_parse_mob, true},
    [CIRCLE_SHOPS] = {"shp", "shop", sizeof(circle_shop_t), circle_parse_shop, false},
    [CIRCLE_TRIGGERS] = {"trg", "trigger", sizeof(circle_record_t), circle_parse_trigger, false},
};

/* The reading of one kind's folder. */
typedef struct {
    circle_world_t *world;
    circle_kind_t kind;
    const char *folder;
    encoding_t encoding;
    problems_t *problems;
    problems_t *warnings;
} reading_t;

static scanner_t start_scanner(const reading_t *reading, const char *path, GString *text)
{
    return (scanner_t){
        .arena = reading->world->arena,
        .problems = reading->problems,
        .warnings = reading->warnings,
        .place = {problems_keep_path(reading->problems, path), 0},
        .rest = text->str,
    };
}

static void add_record(const reading_t *reading, circle_record_t *record)
{
    const circle_record_t *first = circle_world_find(reading->world, reading->kind, record->number);
    if (first != NULL) {
        problems_add(reading->warnings, record->place, "%s %d is already at %s:%u; skipped",
                     formats[reading->kind].noun, record->number, first->place.file,
                     first->place.line);
        return;
    }
    g_ptr_array_add(reading->world->records[reading->kind], record);
    g_hash_table_insert(reading->world->by_number[reading->kind], GINT_TO_POINTER(record->number),
                        record);
}

static void read_record(const reading_t *reading, scanner_t *scanner, char *after_mark)
{
    enum {
        DIKU_END_NUMBER = 99999
    };
    const format_t *format = &formats[reading->kind];
    circle_record_t *record = arena_alloc(scanner->arena, format->record_size);
    scanner_split(scanner, g_strdelimit(after_mark, "~", ' '), "a number after #", 1, SIZE_MAX);
    record->number = scanner_number(scanner, 0);
    record->place = scanner->place;
    if (record->number < 0) {
        scanner_fail(scanner, "a %s's number cannot be negative", format->noun);
    }
    if (record->number == DIKU_END_NUMBER && scanner->rest[0] == '$') {
        return;
    }
    format->parse(scanner, record);
    if (!scanner->failed) {
        add_record(reading, record);
    }
}

static void read_file(const reading_t *reading, const char *path)
{
    g_autoptr(GString) text = text_file_read(path, reading->encoding, reading->problems);
    if (text == NULL) {
        return;
    }
    g_autoptr(GString) comments = g_string_new(NULL);
    scanner_t scanner = start_scanner(reading, path, text);
    scanner.comments = comments;
    if (reading->kind == CIRCLE_SHOPS && strchr("#$", *scanner_peek(&scanner)) == NULL) {
        scanner_line(&scanner, "the banner");
    }
    while (!scanner.failed) {
        char *line = scanner_line(&scanner, "the next record or the closing $");
        if (line[0] == '$') {
            break;
        }
        if (line[0] == '#') {
            read_record(reading, &scanner, line + 1);
        } else {
            scanner_fail(&scanner, "expected #NUMBER or the closing $, not '%.40s'", line);
        }
    }
}

static int compare_naturally(const void *a, const void *b)
{
    return strverscmp(*(char *const *)a, *(char *const *)b);
}

static GPtrArray *list_files(const reading_t *reading)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *extension = g_strconcat(".", formats[reading->kind].folder, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) folder = g_dir_open(reading->folder, 0, &error);
    if (folder == NULL && error->code != G_FILE_ERROR_NOENT) {
        place_t place = {problems_keep_path(reading->problems, reading->folder), 0};
        problems_add(reading->problems, place, "%s", error->message);
    }
    for (const char *name = NULL; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        if (g_str_has_suffix(name, extension) && name[0] != '.') {
            g_ptr_array_add(names, g_strdup(name));
        }
    }
    g_ptr_array_sort(names, compare_naturally);
    return names;
}

/* Reads the files that the index lists, and adds their names to `listed`. */
static void follow_index(const reading_t *reading, const char *index, GHashTable *listed)
{
    g_autoptr(GString) text = text_file_read(index, reading->encoding, reading->problems);
    if (text == NULL) {
        return;
    }
    scanner_t scanner = start_scanner(reading, index, text);
    while (strchr("$", *scanner_peek(&scanner)) == NULL) {
        const char *name = scanner_line(&scanner, "a file's name");
        g_autofree char *path = g_build_filename(reading->folder, name, NULL);
        if (strchr(name, '/') != NULL || !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            problems_add(reading->problems, scanner.place, "'%.80s' is not a file in this folder",
                         name);
        } else if (g_hash_table_add(listed, g_strdup(name))) {
            read_file(reading, path);
        }
    }
}

static void read_folder(const reading_t *reading)
{
    g_autofree char *index = g_build_filename(reading->folder, "index", NULL);
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool has_index = g_file_test(index, G_FILE_TEST_EXISTS);
    if (has_index) {
        follow_index(reading, index, listed);
    }
    g_autoptr(GPtrArray) names = list_files(reading);
    for (guint i = 0; i < names->len; i++) {
        if (has_index) {
            reading->world->unlisted_files += !g_hash_table_contains(listed, names->pdata[i]);
        } else {
            g_autofree char *path = g_build_filename(reading->folder, names->pdata[i], NULL);
            read_file(reading, path);
        }
    }
}

circle_world_t *circle_world_read(const char *folder, const char *encoding, problems_t *problems,
                                  problems_t *warnings)
{
    circle_world_t *world = g_new0(circle_world_t, 1);
    world->arena = arena_new();
    for (circle_kind_t kind = 0; kind < CIRCLE_KINDS; kind++) {
        world->records[kind] = g_ptr_array_new();
        world->by_number[kind] = g_hash_table_new(NULL, NULL);
        g_autofree char *path = g_build_filename(folder, formats[kind].folder, NULL);
        read_folder(&(reading_t){
            .world = world,
            .kind = kind,
            .folder = path,
            .encoding = {encoding, "name its encoding with --encoding, such as --encoding latin1"},
            .problems = formats[kind].is_essential ? problems : warnings,
            .warnings = warnings,
        });
    }
    if (world->records[CIRCLE_ROOMS]->len == 0 && problems_count(problems) == 0) {
        problems_add(problems, (place_t){problems_keep_path(problems, folder), 0},
                     "no rooms found; expected a lib/world folder, with wld, obj, mob and zon in "
                     "it");
    }
    return world;
}

void circle_world_free(circle_world_t *world)
{
    for (circle_kind_t kind = 0; kind < CIRCLE_KINDS; kind++) {
        g_ptr_array_unref(world->records[kind]);
        g_hash_table_unref(world->by_number[kind]);
    }
    arena_free(world->arena);
    g_free(world);
}

const void *circle_world_find(const circle_world_t *world, circle_kind_t kind, int number)
{
    return g_hash_table_lookup(world->by_number[kind], GINT_TO_POINTER(number));
}
