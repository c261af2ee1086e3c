#include "cli/admin/dashboard/sampler.h"

#include "cli/admin/dashboard/rates.h"
#include "messages/clock.h"
#include "messages/errors.h"
#include "messages/mapping.h"
#include "messages/record.h"

#include <inttypes.h>
#include <poll.h>
#include <pthread.h>

enum {
    SAMPLE_EVERY_MS = 1000,
    SAMPLES_MAX = 900,
    PATIENCE_MS = 3000,
    SIGNIFICANT_DIGITS = 7,
};

typedef struct {
    int64_t at_ms;
    char *json;
} sample_t;

struct sampler {
    const admin_target_t *target;
    int stop;
    pthread_t thread;
    admin_client_t *client;  /* NULL while it is out of touch. */
    Warren__Stats *counters; /* The last reading on this connection, or NULL. */
    int64_t counted_at_ms;

    pthread_mutex_t lock; /* For the rest. */
    GQueue samples;       /* Oldest first. */
    char *status;         /* The last that came, as JSON. */
    int64_t heard_at_ms;
    char *bus;
    char *trouble; /* Why it is out of touch, or NULL. */
};

static void sample_free(void *data)
{
    sample_t *sample = data;
    g_free(sample->json);
    g_free(sample);
}

/* Takes `json`. */
static char *dump(json_t *json)
{
    char *text =
        json_dumps(json, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS));
    json_decref(json);
    return text;
}

static void replace(char **text, char *taken)
{
    g_free(*text);
    *text = taken;
}

static void keep(sampler_t *sampler, const Warren__Status *status)
{
    int64_t now_ms = clock_now_ms();
    json_t *rates =
        rates_between(sampler->counters, status->stats, now_ms - sampler->counted_at_ms);
    json_object_set_new(rates, "at_ms", json_integer(now_ms));
    sample_t *sample = g_new(sample_t, 1);
    *sample = (sample_t){.at_ms = now_ms, .json = dump(rates)};
    char *described = dump(mapping_to_json(&status->base));
    record_free(sampler->counters);
    sampler->counters = record_copy(&status->stats->base);
    sampler->counted_at_ms = now_ms;

    pthread_mutex_lock(&sampler->lock);
    g_queue_push_tail(&sampler->samples, sample);
    if (sampler->samples.length > SAMPLES_MAX) {
        sample_free(g_queue_pop_head(&sampler->samples));
    }
    sampler->heard_at_ms = now_ms;
    replace(&sampler->status, described);
    replace(&sampler->bus, g_strdup(admin_client_address(sampler->client)));
    replace(&sampler->trouble, NULL);
    pthread_mutex_unlock(&sampler->lock);
}

static admin_client_t *connect_to(const sampler_t *sampler, const admin_target_t *target,
                                  GError **error)
{
    admin_client_t *client = admin_client_connect_to(target, error);
    if (client != NULL) {
        admin_client_give_up_on(client, sampler->stop);
    }
    return client;
}

static void disconnect(sampler_t *sampler)
{
    g_clear_pointer(&sampler->client, admin_client_free);
    g_clear_pointer(&sampler->counters, record_free);
}

static bool take_sample(sampler_t *sampler, GError **error)
{
    if (sampler->client == NULL) {
        sampler->client = connect_to(sampler, sampler->target, error);
    }
    if (sampler->client == NULL) {
        return false;
    }
    admin_client_set_patience(sampler->client, PATIENCE_MS);
    Warren__Nothing nothing = WARREN__NOTHING__INIT;
    Warren__AdminRequest request = WARREN__ADMIN_REQUEST__INIT;
    request.body_case = WARREN__ADMIN_REQUEST__BODY_ACTIVITY;
    request.activity = &nothing;
    g_autoptr(arena_t) arena = arena_new();
    const Warren__AdminReply *reply = admin_client_call(sampler->client, &request, arena, error);
    if (reply == NULL) {
        disconnect(sampler);
        return false;
    }
    if (reply->body_case != WARREN__ADMIN_REPLY__BODY_STATUS || reply->status->stats == NULL) {
        return FAIL(error, "the server's reply has no figures");
    }
    keep(sampler, reply->status);
    return true;
}

/* False once the sampler is to stop. */
static bool rest_until(const sampler_t *sampler, int64_t at_ms)
{
    int64_t left_ms = at_ms - clock_now_ms();
    struct pollfd stop = {.fd = sampler->stop, .events = POLLIN};
    return poll(&stop, 1, (int)MAX(left_ms, 0)) <= 0;
}

static void *keep_sampling(void *data)
{
    sampler_t *sampler = data;
    int64_t next_at_ms = clock_now_ms() + SAMPLE_EVERY_MS;
    while (rest_until(sampler, next_at_ms)) {
        bool was_connected = sampler->client != NULL;
        int64_t began_at_ms = clock_now_ms();
        g_autoptr(GError) error = NULL;
        if (take_sample(sampler, &error)) {
            /* A rate over a moment would be mostly noise, so a slow answer delays the next. */
            next_at_ms =
                MAX(began_at_ms + SAMPLE_EVERY_MS, sampler->counted_at_ms + SAMPLE_EVERY_MS / 2);
        } else if (!was_connected || sampler->client != NULL) {
            /* A lost connection is tried again at once, and is no news: another shard may answer.
             */
            next_at_ms = began_at_ms + SAMPLE_EVERY_MS;
            pthread_mutex_lock(&sampler->lock);
            replace(&sampler->trouble, g_utf8_make_valid(error->message, -1));
            pthread_mutex_unlock(&sampler->lock);
        }
    }
    return NULL;
}

static void sampler_free(sampler_t *sampler)
{
    disconnect(sampler);
    g_queue_clear_full(&sampler->samples, sample_free);
    pthread_mutex_destroy(&sampler->lock);
    g_free(sampler->status);
    g_free(sampler->bus);
    g_free(sampler->trouble);
    g_free(sampler);
}

static bool start_thread(sampler_t *sampler, GError **error)
{
    int cause = pthread_create(&sampler->thread, NULL, keep_sampling, sampler);
    return cause == 0 || FAIL(error, "cannot start a thread: %s", g_strerror(cause));
}

sampler_t *sampler_start(const admin_target_t *target, int stop, GError **error)
{
    sampler_t *sampler = g_new0(sampler_t, 1);
    sampler->target = target;
    sampler->stop = stop;
    pthread_mutex_init(&sampler->lock, NULL);
    if (!take_sample(sampler, error) || !start_thread(sampler, error)) {
        g_clear_pointer(&sampler, sampler_free);
    }
    return sampler;
}

void sampler_join(sampler_t *sampler)
{
    pthread_join(sampler->thread, NULL);
    sampler_free(sampler);
}

char *sampler_read(sampler_t *sampler, int64_t after_ms)
{
    GString *json = g_string_new(NULL);
    pthread_mutex_lock(&sampler->lock);
    g_autofree char *trouble =
        dump(sampler->trouble != NULL ? json_string(sampler->trouble) : json_null());
    g_string_printf(json,
                    "{\"now_ms\":%" PRId64 ",\"heard_at_ms\":%" PRId64 ",\"trouble\":%s,"
                    "\"status\":%s,\"samples\":[",
                    clock_now_ms(), sampler->heard_at_ms, trouble, sampler->status);
    for (const GList *link = sampler->samples.head; link != NULL; link = link->next) {
        const sample_t *sample = link->data;
        if (sample->at_ms > after_ms) {
            g_string_append(json, sample->json);
            g_string_append(json, link->next != NULL ? "," : "");
        }
    }
    pthread_mutex_unlock(&sampler->lock);
    g_string_append(json, "]}\n");
    return g_string_free(json, false);
}

admin_client_t *sampler_connect(sampler_t *sampler, GError **error)
{
    pthread_mutex_lock(&sampler->lock);
    g_autofree char *bus = g_strdup(sampler->bus);
    pthread_mutex_unlock(&sampler->lock);
    const admin_target_t server = {.data = sampler->target->data,
                                   .bus = bus,
                                   .key_file = sampler->target->key_file,
                                   .tool = "dashboard"};
    return connect_to(sampler, &server, error);
}
