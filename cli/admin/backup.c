#include "cli/admin/backup.h"

#include "cli/admin/backup_fetch.h"
#include "cli/admin/draft_folder.h"
#include "cli/audit.h"
#include "cli/commands.h"
#include "cli/interruption.h"
#include "messages/answer.h"
#include "messages/errors.h"

#include <sodium.h>
#include <stdio.h>

typedef struct {
    admin_client_t *client;
    uint64_t requests;
} line_t;

static bool check_not_interrupted(GError **error)
{
    return !interruption_is_pending() || FAIL(error, "interrupted");
}

static const Warren__AdminReply *call(void *context, Warren__AdminRequest *request, arena_t *arena,
                                      GError **error)
{
    line_t *line = context;
    request->id = ++line->requests;
    bool is_last = request->backup->step == WARREN__BACKUP_REQUEST__STEP__DROP;
    if ((!is_last && !check_not_interrupted(error)) ||
        !admin_client_send(line->client, request, error)) {
        return NULL;
    }
    /* The reply to a request that was interrupted may come first. */
    const Warren__AdminReply *reply = NULL;
    do {
        reply = admin_client_receive(line->client, arena, error);
    } while (reply != NULL && reply->id != request->id);
    return reply != NULL && admin_reply_is_ok(reply, error) ? reply : NULL;
}

static bool fetch(const admin_target_t *target, const char *folder, GError **error)
{
    g_autoptr(admin_client_t) client = admin_client_connect_to(target, error);
    if (client == NULL) {
        return false;
    }
    line_t line = {.client = client};
    backup_source_t source = {.call = call, .context = &line};
    randombytes_buf(&source.backup, sizeof(source.backup));
    bool ok = backup_fetch(&source, folder, error);
    backup_end(&source);
    return ok;
}

/* Sets `*report` if it gets as far as the audit. */
static bool back_up(const admin_target_t *target, const char *folder, audit_report_t **report,
                    GError **error)
{
    g_autoptr(draft_folder_t) draft = draft_folder_new(folder, error);
    if (draft == NULL || !fetch(target, draft_folder_path(draft), error)) {
        return false;
    }
    *report = audit_folders((const char *const[]){draft_folder_path(draft), NULL}, error);
    if (*report == NULL) {
        return false;
    }
    if ((*report)->problem_count > 0) {
        return FAIL(error, "the copy failed its audit");
    }
    return check_not_interrupted(error) && draft_folder_publish(draft, error);
}

static void print_json(const char *folder, const audit_report_t *report, const GError *error)
{
    json_t *json = report != NULL ? audit_to_json(report) : json_object();
    if (error == NULL) {
        json_object_set_new(json, "folder", answer_text(folder));
    }
    command_print_json(answer_with_outcome(json, error));
}

int admin_backup(const admin_target_t *target, const char *folder, bool as_json)
{
    interruption_hold(INTERRUPTION_EVERY);
    command_raise_file_limit();
    g_autoptr(GError) error = NULL;
    g_autoptr(audit_report_t) report = NULL;
    bool ok = back_up(target, folder, &report, &error);
    interruption_release();
    g_prefix_error(&error, "no backup was made: ");

    if (as_json) {
        print_json(folder, report, error);
    } else if (report != NULL) {
        audit_print(report);
    }
    if (ok && !as_json) {
        printf("The backup is in %s\n", folder);
    }
    command_flush();
    return ok ? STATUS_OK : command_failed(error);
}
