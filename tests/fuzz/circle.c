/* The Circle importer. An input is the files below, with form feeds between them. */
#include "content/circle/import.h"
#include "content/world.h"
#include "tests/fuzz/properties.h"
#include "tests/fuzz/target.h"
#include "tests/support/suite.h"

/* Whether the last is there chooses the encoding. */
static const char *const files[] = {
    "src/zon/30.zon", "src/wld/30.wld", "src/obj/30.obj", "src/mob/30.mob", "src/shp/30.shp",
    "src/trg/30.trg", "src/zon/31.zon", "src/wld/index",  "src/latin-1",    NULL,
};
static const char *const whole_file_phrases[] = {"no rooms", "UTF-16", NULL};

static void import(const char *encoding)
{
    import_request_t request = {target_path("src"), target_path("out"), encoding};
    import_result_t result = {0};
    g_autoptr(problems_t) problems = problems_new();
    g_autoptr(problems_t) warnings = problems_new();
    bool is_done = circle_import(&request, &result, problems, warnings);
    cr_assert_eq(is_done, problems_count(problems) == 0);
    cr_assert_eq(is_done, g_file_test(request.destination, G_FILE_TEST_EXISTS));

    /* A problem outside the source is one that the loader has found in the importer's output. */
    assert_problems_located(problems, request.source, whole_file_phrases);
    assert_problems_located(warnings, request.source, whole_file_phrases);
    if (is_done) {
        g_autoptr(GError) error = NULL;
        g_autoptr(world_t) world = world_load(request.destination, &error);
        cr_assert_not_null(world, "%s", error->message);
        cr_assert_eq(world_content(world)->n_rooms, result.census.rooms);
    }
}

static void run(const uint8_t *input, size_t size)
{
    size_t count = target_write_sections(files, input, size);
    if (count > 0) {
        import(files[count] == NULL ? "latin1" : NULL);
    }
    target_clear_files();
}

const target_t circle_target = {.name = "circle", .run = run};
