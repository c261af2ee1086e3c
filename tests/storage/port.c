#include "tests/storage/port.h"

#include "messages/address.h"
#include "tests/support/suite.h"

port_t port;

const thing_t ADA_AND_BELONGINGS[] = {
    {.id = "@ada"}, {"quay#1", "bag", "@ada", 1}, {"quay#2", "coin", "quay#1", 3}, {0}};

static void commit_account(const char *key)
{
    g_autofree char *bucket = address_of_account(key);
    draft_account(port.rows, key);
    draft_commit(port.rows, port.stores[1], bucket);
}

void port_draft_ada(void)
{
    for (const thing_t *thing = ADA_AND_BELONGINGS; thing->id != NULL; thing++) {
        draft_thing(port.rows, *thing);
    }
}

void port_open(void)
{
    port.scratch = scratch_new();
    scratch_write(port.scratch, "data/notes.txt", "");
    port.folder = scratch_path(port.scratch, "data");
    port.paths[0] = scratch_path(port.scratch, "data/shard-0.db");
    port.paths[1] = scratch_path(port.scratch, "data/shard-1.db");
    port.stores[0] = open_test_store(port.folder, 0);
    port.stores[1] = open_test_store(port.folder, 1);
    port.rows = g_byte_array_new();

    port_draft_ada();
    draft_tally(port.rows, "coin", 6, 2);
    draft_commit(port.rows, port.stores[0], "room:quay");
    draft_tally(port.rows, "bag", 1, 0);
    draft_commit(port.rows, port.stores[0], "room:inn");
    draft_thing(port.rows, (thing_t){.id = "@bo"});
    draft_thing(port.rows, (thing_t){"quay#3", "coin", NULL, 1});
    draft_commit(port.rows, port.stores[1], "room:pier");
    commit_account("ada");
    commit_account("bo");
}

void port_stop(void)
{
    g_clear_pointer(&port.stores[0], store_close);
    g_clear_pointer(&port.stores[1], store_close);
}

void port_close(void)
{
    port_stop();
    audit_report_free(port.report);
    g_byte_array_unref(port.rows);
    scratch_free(port.scratch);
}

void port_assert_audit(uint64_t duplicated, uint64_t lost, const char *problem)
{
    port_stop();
    audit_report_free(port.report);
    g_autoptr(GError) error = NULL;
    port.report = audit_folders((const char *[]){port.folder, NULL}, &error);
    cr_assert_not_null(port.report, "%s", error != NULL ? error->message : "");
    g_autoptr(GString) problems = g_string_new(NULL);
    for (guint i = 0; i < port.report->problems->len; i++) {
        g_string_append_printf(problems, "%s\n", (char *)port.report->problems->pdata[i]);
    }
    if (problem == NULL) {
        cr_assert_eq(port.report->problem_count, 0, "%s", problems->str);
    } else {
        assert_contains(problems->str, problem);
    }
    cr_assert_eq(port.report->duplicated, duplicated, "%s", problems->str);
    cr_assert_eq(port.report->lost, lost, "%s", problems->str);
}

void port_assert_refused(const char *const *folders, const char *cause)
{
    g_autoptr(GError) error = NULL;
    cr_assert_null(audit_folders(folders, &error));
    assert_contains(error->message, cause);
}

void port_ada_departs(void)
{
    for (const thing_t *thing = ADA_AND_BELONGINGS; thing->id != NULL; thing++) {
        draft_removal(port.rows, thing->id);
    }
    draft_channel(port.rows, "room:pier", 1, 0, 0);
    draft_mail(port.rows, "room:pier", 1, ADA_AND_BELONGINGS);
    draft_commit(port.rows, port.stores[0], "room:quay");
}
