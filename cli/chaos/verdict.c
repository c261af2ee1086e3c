#include "cli/chaos/verdict.h"

#include "cli/audit.h"
#include "cli/commands.h"
#include "cli/load/report.h"
#include "messages/answer.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    FINDINGS_PRINTED_MAX = 10
};

static uint64_t problem_count(const trial_result_t *result)
{
    return result->findings->total + (result->audit != NULL ? result->audit->problem_count : 0);
}

static uint64_t lost(const trial_result_t *result)
{
    return result->findings->counts[FINDING_LOST] +
           (result->audit != NULL ? result->audit->lost : 0);
}

static uint64_t duplicated(const trial_result_t *result)
{
    return result->findings->counts[FINDING_DUPLICATED] +
           (result->audit != NULL ? result->audit->duplicated : 0);
}

bool verdict_has_findings(const trial_result_t *result)
{
    return problem_count(result) > 0;
}

static void print_first(const char *prefix, const GPtrArray *lines)
{
    for (guint i = 0; i < MIN(lines->len, FINDINGS_PRINTED_MAX); i++) {
        printf("%s%s\n", prefix, (const char *)lines->pdata[i]);
    }
}

static void print_counts(const trial_result_t *result)
{
    printf("faults   %u kills, %u pauses, %u moves, %u resets\n", result->faults.kills,
           result->faults.pauses, result->orders.moves, result->orders.resets);
    printf("play     %" PRIu64 " acknowledged changes, %" PRIu64 " handoffs, %" PRIu64 " resumes\n",
           result->judged.acknowledged, result->handoffs, result->resumes);
    g_autofree char *fights = report_fights_text(&result->fights);
    printf("fights   %s\n", fights);
    g_autofree char *travels = report_travels_text(&result->travels);
    printf("floors   %s\n", travels);
    if (result->audit != NULL) {
        printf("audit    %" PRIu64 " players, %" PRIu64 " creatures, %" PRIu64 " items, %" PRIu64
               " problems\n",
               result->audit->players, result->audit->creatures, result->audit->items,
               result->audit->problem_count);
    }
    putchar('\n');
}

void verdict_print(const verdict_sheet_t *sheet)
{
    const trial_result_t *result = sheet->result;
    if (result->has_played) {
        print_counts(result);
    }
    print_first("", result->findings->lines);
    if (result->audit != NULL) {
        print_first("audit: ", result->audit->problems);
    }
    if (verdict_has_findings(result)) {
        printf("FAILED: %" PRIu64 " lost, %" PRIu64 " duplicated; %" PRIu64 " findings in all\n",
               lost(result), duplicated(result), problem_count(result));
    } else if (sheet->error == NULL) {
        puts("ok: 0 lost, 0 duplicated");
    }
    if (sheet->is_folder_kept) {
        printf("The data and logs are in %s\n", sheet->plan->cluster.folder);
    }
}

void verdict_print_json(const verdict_sheet_t *sheet)
{
    const trial_result_t *result = sheet->result;
    json_t *json = json_pack("{sb}", "ok", sheet->error == NULL && !verdict_has_findings(result));
    const struct {
        const char *key;
        uint64_t value;
    } counts[] = {
        {"seed", sheet->plan->seed},
        {"players", sheet->plan->players},
        {"shards", sheet->plan->cluster.shards},
        {"gateways", sheet->plan->cluster.gateways},
        {"kills", result->faults.kills},
        {"pauses", result->faults.pauses},
        {"moves", result->orders.moves},
        {"resets", result->orders.resets},
        {"requests", result->judged.requests},
        {"acknowledged", result->judged.acknowledged},
        {"item_moves", result->judged.item_moves},
        {"snapshots", result->judged.snapshots},
        {"handoffs", result->handoffs},
        {"creatures_killed", result->fights.kills},
        {"deaths", result->fights.deaths},
        {"pursuits", result->fights.pursuits},
        {"pursuits_across_shards", result->fights.pursuits_across},
        {"steps", result->travels.steps},
        {"rides", result->travels.rides},
        {"teleports", result->travels.teleports},
        {"teleports_across_shards", result->travels.teleports_across},
        {"resumes", result->resumes},
        {"unanswered", result->judged.unanswered},
        {"not_back", result->not_back},
        {"crashes", result->findings->counts[FINDING_CRASH]},
        {"lost", lost(result)},
        {"duplicated", duplicated(result)},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        json_object_set_new(json, counts[i].key, json_integer((json_int_t)counts[i].value));
    }
    json_t *findings = json_array();
    for (guint i = 0; i < result->findings->lines->len; i++) {
        json_array_append_new(findings, json_string(result->findings->lines->pdata[i]));
    }
    json_object_set_new(json, "findings", findings);
    if (result->audit != NULL) {
        json_object_set_new(json, "audit", audit_to_json(result->audit));
    }
    if (sheet->error != NULL) {
        json_object_set_new(json, "error", answer_text(sheet->error->message));
    }
    if (sheet->is_folder_kept) {
        json_object_set_new(json, "folder", answer_text(sheet->plan->cluster.folder));
    }
    command_print_json(json);
}
