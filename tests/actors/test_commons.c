#include "actors/world/commons.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#define MINUTE_MS INT64_C(60000)
#define HOUR_MS (60 * MINUTE_MS)

static world_t *world;
static Warren__Commons commons;
static setting_t setting;
static step_t step;

static void begin(const char *rules)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    g_autofree char *text = g_strdup_printf("rooms: [{id: hall}]\nrules: {%s}\n", rules);
    g_autoptr(GError) error = NULL;
    world = world_load(scratch_write(scratch, "world.yaml", text), &error);
    cr_assert_not_null(world, "%s", error->message);
    warren__commons__init(&commons);
    setting = (setting_t){.world = world, .commons = &commons};
    step_init(&step, &setting);
}

static void tear_down(void)
{
    step_destroy(&step);
    world_free(world);
}

TestSuite(commons, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

Test(commons, the_clock_runs_at_three_times_real_time_from_its_offset)
{
    begin("");
    step.now_ms = 10 * HOUR_MS + 5 * MINUTE_MS;
    commons.clock_offset_s = 120;
    cr_assert_eq(commons_clock_s(&step), 30 * 3600 + 17 * 60);
    cr_assert_eq(commons_minute(&step), 6 * 60 + 17);
    const Warren__WorldTime *time = commons_time(&step);
    cr_assert(time->day == 1 && time->hour == 6 && time->minute == 17);
    cr_assert_eq(time->part, WARREN__DAY_PART__DAWN);
}

Test(commons, each_part_of_the_day_lasts_until_the_next_begins)
{
    begin("clock: {speed: 1}");
    const int64_t starts[] = {5, 8, 12, 17, 20};
    Warren__DayPart before = WARREN__DAY_PART__NIGHT;
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        step.now_ms = starts[i] * HOUR_MS - 1;
        cr_assert_eq(commons_day_part(&step), before);
        step.now_ms++;
        before = commons_day_part(&step);
        cr_assert_eq(before, WARREN__DAY_PART__DAWN + i);
    }
}

Test(commons, threat_fades_by_one_a_minute_from_at_most_the_maximum)
{
    begin("");
    Warren__Threat meter = WARREN__THREAT__INIT;
    meter.zone = "default";
    meter.level = 500;
    meter.at_ms = HOUR_MS;
    commons.threats = (Warren__Threat *[]){&meter};
    commons.n_threats = 1;
    const int64_t cases[][2] = {{0, 100},
                                {HOUR_MS + MINUTE_MS - 1, 100},
                                {HOUR_MS + MINUTE_MS, 99},
                                {2 * HOUR_MS, 40},
                                {INT64_MAX, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        step.now_ms = cases[i][0];
        cr_assert_eq(commons_threat(&step, "default"), cases[i][1]);
        cr_assert_eq(commons_threat(&step, "elsewhere"), 0);
    }
}

Test(commons, a_variable_is_found_by_its_whole_name)
{
    begin("");
    cr_assert_null(commons_variable(&step, "gate"));
    char *const keys[] = {"bell", "gate", "gates"};
    Warren__Variable *variables[G_N_ELEMENTS(keys)];
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        variables[i] = step_new(&step, &warren__variable__descriptor);
        variables[i]->key = keys[i];
    }
    commons.variables = variables;
    commons.n_variables = G_N_ELEMENTS(keys);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        cr_assert_eq(commons_variable(&step, keys[i]), variables[i]);
    }
    cr_assert_null(commons_variable(&step, "gat"));
}

Test(commons, only_a_real_change_is_posted)
{
    begin("");
    commons_raise_threat(&step, "default", 0);
    commons_advance_clock(&step, -60);
    cr_assert_not(step.is_durable);
    commons_raise_threat(&step, "default", 10);
    commons_advance_clock(&step, 60);
    cr_assert(step.is_durable);
    cr_assert_eq(step.letters->len, 2);
    cr_assert_str_eq(g_array_index(step.letters, packed_t, 0).to, "world:");
}
