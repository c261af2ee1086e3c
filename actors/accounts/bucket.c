#include "actors/accounts/bucket.h"

#include "messages/address.h"

#include <string.h>

#define TOKEN_LIFE_MS (INT64_C(7) * 24 * 60 * 60 * 1000)

static int compare_keys(const void *left, const void *right, G_GNUC_UNUSED void *unused)
{
    return g_ascii_strcasecmp(left, right);
}

static Warren__Account *add_account(bucket_t *bucket, const Warren__Account *model)
{
    Warren__Account *account = record_copy(&model->base);
    g_tree_replace(bucket->accounts, account->key, account);
    return account;
}

bucket_t *bucket_load(const Warren__Rows *rows)
{
    bucket_t *bucket = g_new(bucket_t, 1);
    bucket->accounts = g_tree_new_full(compare_keys, NULL, NULL, record_free);
    bucket->changed = g_tree_new_with_data(compare_keys, NULL);
    for (size_t i = 0; i < rows->n_accounts; i++) {
        add_account(bucket, rows->accounts[i]);
    }
    return bucket;
}

void bucket_free(bucket_t *bucket)
{
    g_tree_unref(bucket->changed);
    g_tree_unref(bucket->accounts);
    g_free(bucket);
}

void bucket_save(bucket_t *bucket, step_t *step)
{
    Warren__Rows rows = WARREN__ROWS__INIT;
    rows.accounts = step_list(step, (size_t)g_tree_nnodes(bucket->changed));
    for (GTreeNode *node = g_tree_node_first(bucket->changed); node != NULL;
         node = g_tree_node_next(node)) {
        rows.accounts[rows.n_accounts++] = g_tree_node_value(node);
    }
    step_write(step, &rows);
    g_tree_remove_all(bucket->changed);
}

Warren__Account *bucket_find(const bucket_t *bucket, const char *name)
{
    return g_tree_lookup(bucket->accounts, player_name_in(name));
}

void bucket_touch(bucket_t *bucket, Warren__Account *account)
{
    g_tree_insert(bucket->changed, account->key, account);
}

static void post_character(const Warren__Account *account, step_t *step)
{
    Warren__PlayerState player = WARREN__PLAYER_STATE__INIT;
    Warren__EntityState state = WARREN__ENTITY_STATE__INIT;
    state.player = &player;
    Warren__Entity character = WARREN__ENTITY__INIT;
    character.id = step_keep(step, player_id_of(account->name));
    character.kind = WARREN__KIND__PLAYER;
    character.name = account->name;
    character.quantity = 1;
    character.state = &state;

    Warren__Entity *party[] = {&character};
    Warren__Arrival arrival = WARREN__ARRIVAL__INIT;
    arrival.entities = party;
    arrival.n_entities = G_N_ELEMENTS(party);
    arrival.way = WARREN__PASSAGE__WAY__SLEEP;
    Warren__Letter letter = WARREN__LETTER__INIT;
    letter.body_case = WARREN__LETTER__BODY_ARRIVAL;
    letter.arrival = &arrival;
    step_post(step, account->state->room, &letter);
}

Warren__Account *bucket_create(bucket_t *bucket, const char *name, const char *password_hash,
                               const char *room_id, step_t *step)
{
    Warren__AccountState state = WARREN__ACCOUNT_STATE__INIT;
    state.password_hash = (char *)password_hash;
    state.created_at_ms = step->now_ms;
    state.room = step_keep(step, address_of_room(room_id));
    Warren__Account model = WARREN__ACCOUNT__INIT;
    model.key = step_keep(step, g_ascii_strdown(name, -1));
    model.name = (char *)name;
    model.state = &state;

    Warren__Account *account = add_account(bucket, &model);
    bucket_touch(bucket, account);
    post_character(account, step);
    return account;
}

void bucket_next_login(bucket_t *bucket, Warren__Account *account, const Warren__Link *link,
                       step_t *step)
{
    Warren__AccountState *state = account->state;
    if (state->link != NULL) {
        step_evict(step, state->link, WARREN__GOODBYE__REASON__REPLACED);
        record_free(state->link);
    }
    state->link = link != NULL ? record_copy(&link->base) : NULL;
    state->login++;
    bucket_touch(bucket, account);
    step->is_durable = true;
}

void bucket_set_token(bucket_t *bucket, Warren__Account *account, const ProtobufCBinaryData *hash,
                      step_t *step)
{
    Warren__AccountState *state = account->state;
    g_free(state->token_hash.data);
    state->has_token_hash = hash != NULL;
    state->token_hash.len = hash != NULL ? hash->len : 0;
    state->token_hash.data = hash != NULL ? g_memdup2(hash->data, hash->len) : NULL;
    state->token_expires_at_ms = step->now_ms + TOKEN_LIFE_MS;
    bucket_touch(bucket, account);
    step->is_durable = true;
}

bool account_accepts_token(const Warren__Account *account, const ProtobufCBinaryData *hash,
                           int64_t now_ms)
{
    /* These are hashes, so the time that the comparison takes tells nothing of the token. */
    const Warren__AccountState *state = account->state;
    return hash->len > 0 && hash->len == state->token_hash.len &&
           memcmp(hash->data, state->token_hash.data, hash->len) == 0 &&
           now_ms < state->token_expires_at_ms;
}
