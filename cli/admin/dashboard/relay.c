#include "cli/admin/dashboard/relay.h"

#include "messages/admin/readable.h"
#include "messages/admin/requests.h"
#include "messages/answer.h"
#include "messages/errors.h"

#include <string.h>

/* The token is worth less than the cluster's key: it cannot make items, staff or backups. */
static const Warren__AdminRequest__BodyCase OFFERED[] = {
    WARREN__ADMIN_REQUEST__BODY_STATE_ROOM, WARREN__ADMIN_REQUEST__BODY_STATE_ENTITY,
    WARREN__ADMIN_REQUEST__BODY_WHO,        WARREN__ADMIN_REQUEST__BODY_ROOMS,
    WARREN__ADMIN_REQUEST__BODY_LOG,        WARREN__ADMIN_REQUEST__BODY_ANNOUNCE,
    WARREN__ADMIN_REQUEST__BODY_KICK,       WARREN__ADMIN_REQUEST__BODY_TELEPORT,
    WARREN__ADMIN_REQUEST__BODY_MOVE_ROOM,  WARREN__ADMIN_REQUEST__BODY_MOVE_ZONE,
    WARREN__ADMIN_REQUEST__BODY_DRAIN,
};

struct relay {
    admin_client_t *client; /* NULL once the last line is in `line`. */
    GString *line;
    size_t read; /* Of its bytes. */
};

/* NULL unless the text has that shape. */
static char **parse_words(const char *text, size_t size)
{
    json_auto_t *json = json_loadb(text, size, JSON_REJECT_DUPLICATES, NULL);
    const json_t *list = json_object_get(json, "words");
    size_t count = json_array_size(list);
    g_auto(GStrv) words = g_new0(char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        words[i] = g_strdup(json_string_value(json_array_get(list, i)));
        if (words[i] == NULL) {
            return NULL;
        }
    }
    return count > 0 ? g_steal_pointer(&words) : NULL;
}

static bool is_offered(const Warren__AdminRequest *request)
{
    for (size_t i = 0; i < G_N_ELEMENTS(OFFERED); i++) {
        if (OFFERED[i] == request->body_case) {
            return true;
        }
    }
    return false;
}

static Warren__AdminRequest *parse_request(const char *json, size_t size, arena_t *arena,
                                           GError **error)
{
    g_auto(GStrv) words = parse_words(json, size);
    if (words == NULL) {
        error_set(error, "expected JSON such as {\"words\": [\"kick\", \"ada\"]}");
        return NULL;
    }
    Warren__AdminRequest *request = request_from_words(words, arena, error);
    if (request != NULL && !is_offered(request)) {
        error_set(error, "the dashboard does not offer that command: use `warren admin`");
        return NULL;
    }
    return request;
}

/* Takes `json`. */
static void set_line(relay_t *relay, json_t *json)
{
    g_autofree char *text = json_dumps(json, JSON_COMPACT);
    json_decref(json);
    g_string_printf(relay->line, "%s\n", text);
    relay->read = 0;
}

/* Takes `body`. */
static void finish(relay_t *relay, json_t *body, const GError *error)
{
    set_line(relay, answer_with_outcome(json_pack("{s:o}", "body", body), error));
    g_clear_pointer(&relay->client, admin_client_free);
}

relay_t *relay_start(sampler_t *sampler, const char *json, size_t size, GError **error)
{
    g_autoptr(arena_t) arena = arena_new();
    Warren__AdminRequest *request = parse_request(json, size, arena, error);
    if (request == NULL) {
        return NULL;
    }
    request->has_wants_progress = true;
    request->wants_progress = true;

    g_autoptr(GError) problem = NULL;
    relay_t *relay = g_new0(relay_t, 1);
    relay->line = g_string_new(NULL);
    relay->client = sampler_connect(sampler, &problem);
    if (relay->client == NULL || !admin_client_send(relay->client, request, &problem)) {
        finish(relay, json_object(), problem);
    }
    return relay;
}

static void await_line(relay_t *relay)
{
    g_autoptr(arena_t) arena = arena_new();
    g_autoptr(GError) error = NULL;
    const Warren__AdminReply *reply = admin_client_receive(relay->client, arena, &error);
    if (reply == NULL) {
        finish(relay, json_object(), error);
    } else if (reply->more) {
        set_line(relay, json_pack("{s:o}", "progress", readable_body(reply)));
    } else {
        admin_reply_is_ok(reply, &error);
        json_t *body = readable_body(reply);
        readable_recast(body, reply->body_case);
        /* JavaScript would round it. */
        if (reply->body_case == WARREN__ADMIN_REPLY__BODY_ROOM) {
            json_object_set_new(body, "seed",
                                json_sprintf("%" G_GUINT64_FORMAT, reply->room->seed));
        }
        finish(relay, body, error);
    }
}

size_t relay_read(relay_t *relay, char *buffer, size_t size)
{
    if (relay->read == relay->line->len && relay->client != NULL) {
        await_line(relay);
    }
    size_t count = MIN(size, relay->line->len - relay->read);
    memcpy(buffer, relay->line->str + relay->read, count);
    relay->read += count;
    return count;
}

void relay_free(relay_t *relay)
{
    admin_client_free(relay->client);
    g_string_free(relay->line, true);
    g_free(relay);
}
