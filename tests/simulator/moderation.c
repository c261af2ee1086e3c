#include "tests/simulator/moderation.h"

#include "messages/address.h"
#include "messages/record.h"
#include "messages/token.h"

#include <stdlib.h>
#include <string.h>

#define HASH_PREFIX "hash "
#define STAFF_MUTE "admin mute "

enum {
    BYTE_VALUES = 256
};

typedef struct {
    unsigned unanswered_roles; /* While there are any, the role may be any. */
    Warren__Staff__Rank role;
    unsigned long hash; /* The number of the newest on disk. A later change has a higher one. */
} account_t;

struct moderation {
    unsigned networks;
    unsigned hashes;
    Warren__AdminRequest *order;
    GPtrArray *banned; /* Networks, as acknowledged. */
    GPtrArray *muted;
    GPtrArray *unbanned;
    account_t accounts[SIM_BOTS];
};

moderation_t *moderation_new(void)
{
    moderation_t *moderation = g_new0(moderation_t, 1);
    moderation->banned = g_ptr_array_new_with_free_func(g_free);
    moderation->muted = g_ptr_array_new_with_free_func(g_free);
    moderation->unbanned = g_ptr_array_new_with_free_func(g_free);
    return moderation;
}

void moderation_free(moderation_t *moderation)
{
    record_free(moderation->order);
    g_ptr_array_unref(moderation->banned);
    g_ptr_array_unref(moderation->muted);
    g_ptr_array_unref(moderation->unbanned);
    g_free(moderation);
}

char *moderation_new_network(sim_t *sim)
{
    unsigned number = sim->moderation->networks++;
    return g_strdup_printf("10.%u.%u.0/24", number / BYTE_VALUES, number % BYTE_VALUES);
}

char *moderation_banned_network(sim_t *sim)
{
    GPtrArray *banned = sim->moderation->banned;
    return banned->len > 0 ? g_ptr_array_steal_index(banned, 0) : moderation_new_network(sim);
}

char *moderation_new_hash(sim_t *sim)
{
    return g_strdup_printf(HASH_PREFIX "%u", ++sim->moderation->hashes);
}

static account_t *account_of(const sim_t *sim, const char *player)
{
    return &sim->moderation->accounts[strtoul(player_name_in(player) + 1, NULL, 10)];
}

/* NULL if it has not been made. */
static const Warren__AccountState *stored_account(const reality_t *reality, const bot_t *bot)
{
    const Warren__Rows *bucket = g_hash_table_lookup(reality->rows, bot->bucket);
    for (size_t i = 0; bucket != NULL && i < bucket->n_accounts; i++) {
        if (strcmp(bucket->accounts[i]->key, player_name_in(bot->player)) == 0) {
            return bucket->accounts[i]->state;
        }
    }
    return NULL;
}

void moderation_note_order(sim_t *sim, const Warren__AdminRequest *request)
{
    record_free(sim->moderation->order);
    sim->moderation->order = record_copy(&request->base);
    if (request->body_case == WARREN__ADMIN_REQUEST__BODY_ROLE) {
        account_of(sim, request->role->player)->unanswered_roles++;
    }
}

void moderation_note_success(sim_t *sim)
{
    moderation_t *moderation = sim->moderation;
    const Warren__AdminRequest *order = moderation->order;
    if (order->body_case == WARREN__ADMIN_REQUEST__BODY_BAN) {
        g_ptr_array_add(moderation->banned, g_strdup(order->ban->target));
    } else if (order->body_case == WARREN__ADMIN_REQUEST__BODY_MUTE) {
        g_ptr_array_add(moderation->muted, g_strdup(order->mute->target));
    } else if (order->body_case == WARREN__ADMIN_REQUEST__BODY_UNBAN) {
        g_ptr_array_add(moderation->unbanned, g_strdup(order->unban));
    } else if (order->body_case == WARREN__ADMIN_REQUEST__BODY_ROLE) {
        account_t *account = account_of(sim, order->role->player);
        account->unanswered_roles--;
        account->role = order->role->role;
    }
    moderation_check(sim, truth_reality(sim));
}

/* The token is committed with the password. Only a kick, a quit or a login can have replaced it. */
static void check_password_is_on_disk(connection_t *connection, const char *token)
{
    bot_t *bot = connection->bot;
    const Warren__AccountState *state = stored_account(truth_reality(bot->sim), bot);
    uint8_t hash[TOKEN_HASH_BYTES];
    token_hash(token, hash);
    bool is_its_own = connection == bot->connection && bot->older == NULL && !connection->is_resume;
    if (is_its_own && state->has_token_hash && state->login == connection->series &&
        memcmp(state->token_hash.data, hash, sizeof(hash)) != 0) {
        sim_fail(bot->sim, "%s was told of a new password before it was committed", bot->player);
    }
    if (connection == bot->connection) {
        record_set_text(&bot->token, token);
    }
}

void moderation_note_reply(connection_t *connection, const pending_t *request,
                           const Warren__Reply *reply)
{
    sim_t *sim = connection->bot->sim;
    bool is_staff_mute = g_str_has_prefix(request->line, STAFF_MUTE);
    if (reply->code != WARREN__CODE__OK || (reply->token == NULL && !is_staff_mute)) {
        return;
    }
    if (request->must_not_apply) {
        sim_fail(sim, "%s's older login has done `%s`", connection->bot->player, request->line);
    } else if (is_staff_mute) {
        g_ptr_array_add(sim->moderation->muted, g_strdup(request->line + strlen(STAFF_MUTE)));
        moderation_check(sim, truth_reality(sim));
    } else {
        check_password_is_on_disk(connection, reply->token);
    }
}

static void check_sanctions(sim_t *sim, const Warren__Rows *world, const GPtrArray *networks,
                            bool must_be_kept)
{
    for (guint i = 0; i < networks->len; i++) {
        bool is_kept = false;
        for (size_t j = 0; world != NULL && j < world->n_sanctions; j++) {
            is_kept |= strcmp(world->sanctions[j]->target, networks->pdata[i]) == 0;
        }
        if (is_kept != must_be_kept) {
            sim_fail(sim, "what was acknowledged of %s is lost", (char *)networks->pdata[i]);
        }
    }
}

static void check_log(sim_t *sim, const Warren__Rows *world)
{
    g_autoptr(GHashTable) done = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; world != NULL && i < world->n_admin_log; i++) {
        const Warren__AdminLogEntry *entry = world->admin_log[i];
        if (strcmp(entry->tool, "game") == 0 && entry->has_outcome &&
            entry->outcome == WARREN__CODE__OK && !g_hash_table_add(done, entry->command)) {
            sim_fail(sim, "%s's `%s` has been done twice", entry->who, entry->command);
        }
    }
}

static void check_account(sim_t *sim, const bot_t *bot, const Warren__AccountState *state)
{
    account_t *account = account_of(sim, bot->player);
    if (account->unanswered_roles == 0 && state->role != account->role) {
        sim_fail(sim, "%s does not have the role that was acknowledged", bot->player);
    }
    unsigned long hash = strtoul(state->password_hash + strlen(HASH_PREFIX), NULL, 10);
    if (hash < account->hash) {
        sim_fail(sim, "%s has an earlier password again", bot->player);
    }
    account->hash = hash;
}

void moderation_check(sim_t *sim, const reality_t *reality)
{
    const Warren__Rows *world = g_hash_table_lookup(reality->rows, ADDRESS_WORLD);
    check_sanctions(sim, world, sim->moderation->banned, true);
    check_sanctions(sim, world, sim->moderation->muted, true);
    check_sanctions(sim, world, sim->moderation->unbanned, false);
    check_log(sim, world);
    for (size_t i = 0; i < SIM_BOTS; i++) {
        const Warren__AccountState *state = stored_account(reality, sim->bots[i]);
        if (state != NULL) {
            check_account(sim, sim->bots[i], state);
        }
    }
}
