#include "cli/admin/watch.h"

#include "cli/admin_client.h"
#include "cli/commands.h"
#include "messages/clock.h"
#include "messages/mapping.h"
#include "messages/record.h"
#include "messages/text.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    ASK_EVERY_MS = 100,
    BUSY_HAPPENINGS = 512, /* After this many at once, it asks again without a pause. */
    RECONNECT_PATIENCE_MS = 10000,
};

typedef struct {
    const admin_target_t *target;
    bool as_json;
    admin_client_t *client;
    Warren__Watch *place; /* NULL until the first answer. */
} watcher_t;

static volatile sig_atomic_t is_interrupted;

static void interrupt(G_GNUC_UNUSED int signal)
{
    is_interrupted = true;
}

/* The time, the event, and then KEY=VALUE for the other fields. Takes `fields`. */
static void print_line(int64_t at_ms, json_t *fields)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(at_ms / 1000);
    g_autofree char *second = time != NULL ? g_date_time_format(time, "%FT%T") : g_strdup("");
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "%s.%03dZ %s", second, (int)(at_ms % 1000),
                    json_string_value(json_object_get(fields, "event")));
    json_object_del(fields, "at_ms");
    json_object_del(fields, "event");
    for (void *field = json_object_iter(fields); field != NULL;
         field = json_object_iter_next(fields, field)) {
        const json_t *value = json_object_iter_value(field);
        const char *text = json_string_value(value);
        bool is_word = text != NULL && strpbrk(text, " \t\r\n\"") == NULL;
        g_autofree char *shown = is_word ? g_strdup(text) : json_dumps(value, JSON_ENCODE_ANY);
        g_string_append_printf(line, " %s=%s", json_object_iter_key(field), shown);
    }
    g_autofree char *clean = text_clean_line(line->str);
    puts(clean);
    json_decref(fields);
}

static void take_answer(watcher_t *watcher, const Warren__Happenings *answer)
{
    if (watcher->place == NULL) {
        fputs("Watching. Ctrl-C stops.\n", stderr);
    }
    for (size_t i = 0; i < answer->n_happenings && !is_interrupted; i++) {
        json_t *fields = mapping_to_json(&answer->happenings[i]->base);
        if (watcher->as_json) {
            command_print_json(fields);
        } else {
            print_line(answer->happenings[i]->at_ms, fields);
        }
    }
    command_flush();
    Warren__Watch place = WARREN__WATCH__INIT;
    place.cursors = answer->cursors;
    place.n_cursors = answer->n_cursors;
    record_free(watcher->place);
    watcher->place = record_copy(&place.base);
}

/* Sets `*count` to how many happenings it has shown. */
static bool ask_once(watcher_t *watcher, size_t *count, GError **error)
{
    if (watcher->client == NULL) {
        watcher->client = admin_client_connect_to(watcher->target, error);
    }
    if (watcher->client == NULL) {
        return false;
    }
    Warren__Watch from_now = WARREN__WATCH__INIT;
    Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
    request.body_case = WARREN__ADMIN_REQUEST__BODY_WATCH;
    request.watch = watcher->place != NULL ? watcher->place : &from_now;
    g_autoptr(arena_t) arena = arena_new();
    const Warren__AdminReply *reply = admin_client_call(watcher->client, &request, arena, error);
    if (reply == NULL) {
        g_clear_pointer(&watcher->client, admin_client_free);
        return false;
    }
    if (reply->body_case == WARREN__ADMIN_REPLY__BODY_HAPPENINGS) {
        *count = reply->happenings->n_happenings;
        take_answer(watcher, reply->happenings);
    }
    return true;
}

/* False if the pipe that it writes to has lost its reader. */
static bool pause_for(int ms)
{
    struct pollfd output = {.fd = STDOUT_FILENO};
    return poll(&output, 1, ms) <= 0;
}

static int watch(watcher_t *watcher)
{
    int64_t give_up_at_ms = 0;
    for (size_t count = BUSY_HAPPENINGS;
         pause_for(count >= BUSY_HAPPENINGS ? 0 : ASK_EVERY_MS) && !is_interrupted;) {
        g_autoptr(GError) error = NULL;
        count = 0;
        if (ask_once(watcher, &count, &error) || is_interrupted) {
            give_up_at_ms = 0;
        } else if (watcher->place != NULL && give_up_at_ms == 0) {
            fprintf(stderr, "%s; connecting again\n", error->message);
            give_up_at_ms = clock_now_ms() + RECONNECT_PATIENCE_MS;
        } else if (clock_now_ms() >= give_up_at_ms) {
            return command_failed(error);
        }
        if (ferror(stdout) && !is_interrupted && pause_for(0)) {
            return STATUS_FAILED;
        }
    }
    return STATUS_OK;
}

int admin_watch(const admin_target_t *target, bool as_json)
{
    const struct sigaction stop = {.sa_handler = interrupt};
    struct sigaction on_interrupt;
    struct sigaction on_terminate;
    is_interrupted = false;
    sigaction(SIGINT, &stop, &on_interrupt);
    sigaction(SIGTERM, &stop, &on_terminate);

    watcher_t watcher = {.target = target, .as_json = as_json};
    int status = watch(&watcher);
    admin_client_free(watcher.client);
    record_free(watcher.place);
    sigaction(SIGINT, &on_interrupt, NULL);
    sigaction(SIGTERM, &on_terminate, NULL);
    return status;
}
