/* The limits of what the world actor keeps, which a stage would take too long to reach. */
#include "actors/world/annals.h"
#include "actors/world/docket.h"
#include "gateway/switchboard/blocklist.h"
#include "messages/codec.h"
#include "tests/support/suite.h"

#define BAN WARREN__SANCTION__KIND__BAN

static const setting_t setting;
static const Warren__Rows no_rows = WARREN__ROWS__INIT;
static step_t step;
static almanac_t *almanac;
static docket_t *docket;
static blocklist_t *copy;

static void set_up(void)
{
    step_init(&step, &setting);
    almanac = almanac_load(&no_rows);
    docket = docket_load(&no_rows, almanac);
    copy = blocklist_new();
}

static void tear_down(void)
{
    blocklist_free(copy);
    docket_free(docket);
    almanac_free(almanac);
    step_destroy(&step);
}

TestSuite(docket, .init = set_up, .fini = tear_down, .timeout = TEST_TIMEOUT_S);

static Warren__Code change_ban(unsigned number, bool is_lifted)
{
    Warren__Sanction ban = WARREN__SANCTION__INIT;
    ban.kind = BAN;
    ban.target = arena_printf(step.scratch, "10.%u.%u.0/24", number / 256, number % 256);
    RECORD_SET(&ban, rank, WARREN__STAFF__RANK__OPERATOR);
    RECORD_SET(&ban, is_lifted, is_lifted);
    const char *refusal = NULL;
    return docket_change(docket, &ban, &refusal, &step);
}

static const Warren__SanctionBulletin *update_copy(void)
{
    const Warren__SanctionBulletin *news = docket_bulletin(docket, blocklist_version(copy), &step);
    cr_assert(blocklist_apply(copy, news));
    return news;
}

static bool is_banned(const char *peer)
{
    return blocklist_find(copy, BAN, &(suspect_t){.peer = peer}, 0) != NULL;
}

Test(docket, a_copy_gets_only_the_changes_unless_it_is_far_behind_and_the_list_has_a_limit)
{
    change_ban(0, false);
    update_copy();
    change_ban(0, true);
    unsigned accepted = 0;
    while (change_ban(accepted + 1, false) == WARREN__CODE__OK) {
        accepted++;
    }
    cr_assert_eq(accepted, DOCKET_SANCTIONS_MAX);
    cr_assert(update_copy()->is_whole);
    cr_assert(is_banned("10.195.80.9") && !is_banned("10.195.81.9") && !is_banned("10.0.0.9"));

    cr_assert_eq(change_ban(1, false), WARREN__CODE__OK);
    cr_assert_eq(change_ban(2, true), WARREN__CODE__OK);
    const Warren__SanctionBulletin *news = update_copy();
    cr_assert(!news->is_whole && news->n_changes == 2);
    cr_assert(is_banned("10.0.1.9") && !is_banned("10.0.2.9"));
    cr_assert_not(blocklist_apply(copy, news));
}

Test(docket, a_full_log_forgets_its_oldest_entry)
{
    annals_t *annals = annals_load(&no_rows);
    Warren__AdminLogEntry entry = WARREN__ADMIN_LOG_ENTRY__INIT;
    for (entry.key = 1; entry.key <= ANNALS_ENTRIES_MAX; entry.key++) {
        annals_enter(annals, &entry, &step);
    }
    step_clear(&step);
    annals_enter(annals, &entry, &step);
    const Warren__Rows *rows =
        codec_unpack(step.scratch, &warren__rows__descriptor, step.rows->data, step.rows->len);
    cr_assert_eq(rows->n_admin_log, 2);
    cr_assert(rows->admin_log[1]->is_forgotten && rows->admin_log[1]->key == 1);
    annals_free(annals);
}

Test(docket, a_flood_of_refusals_pushes_out_only_refusals)
{
    annals_t *annals = annals_load(&no_rows);
    Warren__AdminLogEntry entry = WARREN__ADMIN_LOG_ENTRY__INIT;
    RECORD_SET(&entry, outcome, WARREN__CODE__OK);
    annals_enter(annals, &entry, &step);
    for (entry.key = 1; entry.key <= ANNALS_ENTRIES_MAX; entry.key++) {
        step_clear(&step);
        RECORD_CLEAR(&entry, outcome);
        annals_enter(annals, &entry, &step);
        RECORD_SET(&entry, outcome, WARREN__CODE__NOT_FOUND);
        annals_enter(annals, &entry, &step);
        const Warren__Rows *rows =
            codec_unpack(step.scratch, &warren__rows__descriptor, step.rows->data, step.rows->len);
        const Warren__AdminLogEntry *last = rows->admin_log[rows->n_admin_log - 1];
        bool is_full = entry.key > ANNALS_REFUSALS_MAX;
        if (rows->n_admin_log != 2U + is_full ||
            (is_full && last->key != entry.key - ANNALS_REFUSALS_MAX)) {
            cr_assert_fail("the wrong entries were forgotten for refusal %u", (unsigned)entry.key);
        }
    }
    annals_free(annals);
}
