#include "cli/load/resumer.h"

enum {
    TICK_MS = 10,
    PAUSE_MAX_MS = 500,
    /* A frozen gateway accepts connections and says nothing. */
    ATTEMPT_MS_MAX = 5000,
};

typedef struct {
    int64_t give_up_at_ms;
    int64_t due_ms; /* To dial, or to end the attempt in progress. */
    int64_t pause_ms;
    bool is_dialling;
    char *reason;
} absence_t;

struct resumer {
    uv_timer_t tick;
    gateways_t *gateways;
    int64_t patience_ms;
    resumer_hook_t give_up;
    void *context;
    GHashTable *absences; /* By bot. */
    uint32_t dialling;
};

static void absence_free(void *data)
{
    absence_t *absence = data;
    g_free(absence->reason);
    g_free(absence);
}

static int64_t now_ms(const resumer_t *resumer)
{
    return (int64_t)uv_now(resumer->tick.loop);
}

static void end_attempt(resumer_t *resumer, absence_t *absence, const char *reason)
{
    resumer->dialling -= absence->is_dialling;
    absence->is_dialling = false;
    absence->due_ms = now_ms(resumer) + absence->pause_ms;
    absence->pause_ms = CLAMP(2 * absence->pause_ms, TICK_MS, PAUSE_MAX_MS);
    g_free(absence->reason);
    absence->reason = g_strdup(reason);
}

static void start_attempt(resumer_t *resumer, bot_t *bot, absence_t *absence)
{
    g_autoptr(GError) error = NULL;
    if (!bot_connect(bot, gateways_next(resumer->gateways, bot_dialer(bot)), &error)) {
        end_attempt(resumer, absence, error->message);
        return;
    }
    resumer->dialling++;
    absence->is_dialling = true;
    absence->due_ms = now_ms(resumer) + ATTEMPT_MS_MAX;
}

static void tend(resumer_t *resumer, bot_t *bot, absence_t *absence)
{
    bool is_due = now_ms(resumer) >= absence->due_ms;
    if (now_ms(resumer) >= absence->give_up_at_ms) {
        g_autofree char *reason = g_steal_pointer(&absence->reason);
        bot_hang_up(bot);
        resumer_forget(resumer, bot);
        resumer->give_up(resumer->context, bot, reason);
    } else if (is_due && absence->is_dialling) {
        bot_hang_up(bot);
        end_attempt(resumer, absence, "the gateway did not answer");
    } else if (is_due && resumer->dialling < WEBSOCKET_OPENING_MAX) {
        start_attempt(resumer, bot, absence);
    }
}

static void on_tick(uv_timer_t *tick)
{
    resumer_t *resumer = tick->data;
    guint count = 0;
    g_autofree void **bots = g_hash_table_get_keys_as_array(resumer->absences, &count);
    for (guint i = 0; i < count && !uv_is_closing((uv_handle_t *)tick); i++) {
        tend(resumer, bots[i], g_hash_table_lookup(resumer->absences, bots[i]));
    }
    if (count == 0) {
        uv_timer_stop(tick);
    }
}

resumer_t *resumer_new(uv_loop_t *loop, gateways_t *gateways, int64_t patience_ms,
                       resumer_hook_t give_up, void *context)
{
    resumer_t *resumer = g_new(resumer_t, 1);
    *resumer = (resumer_t){.gateways = gateways,
                           .patience_ms = patience_ms,
                           .give_up = give_up,
                           .context = context,
                           .absences = g_hash_table_new_full(NULL, NULL, NULL, absence_free)};
    uv_timer_init(loop, &resumer->tick);
    resumer->tick.data = resumer;
    return resumer;
}

static void on_closed(uv_handle_t *tick)
{
    resumer_t *resumer = tick->data;
    g_hash_table_unref(resumer->absences);
    g_free(resumer);
}

void resumer_close(resumer_t *resumer)
{
    uv_close((uv_handle_t *)&resumer->tick, on_closed);
}

void resumer_note_loss(resumer_t *resumer, bot_t *bot, const char *reason)
{
    absence_t *absence = g_hash_table_lookup(resumer->absences, bot);
    if (absence == NULL) {
        absence = g_new0(absence_t, 1);
        absence->give_up_at_ms = now_ms(resumer) + resumer->patience_ms;
        g_hash_table_insert(resumer->absences, bot, absence);
    }
    end_attempt(resumer, absence, reason);
    if (!uv_is_active((uv_handle_t *)&resumer->tick)) {
        uv_timer_start(&resumer->tick, on_tick, 0, TICK_MS);
    }
}

void resumer_forget(resumer_t *resumer, bot_t *bot)
{
    const absence_t *absence = g_hash_table_lookup(resumer->absences, bot);
    if (absence != NULL) {
        resumer->dialling -= absence->is_dialling;
        g_hash_table_remove(resumer->absences, bot);
    }
}

bool resumer_has(const resumer_t *resumer, const bot_t *bot)
{
    return g_hash_table_contains(resumer->absences, bot);
}

uint32_t resumer_count(const resumer_t *resumer)
{
    return g_hash_table_size(resumer->absences);
}
