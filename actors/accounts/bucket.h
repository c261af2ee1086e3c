/* A bucket of accounts: their state, and the only functions that change what is stored of it. */
#pragma once

#include "actors/step.h"

typedef struct {
    GTree *accounts; /* Warren__Account by key. Not a hash table, as players choose the keys. */
    GTree *changed;
} bucket_t;

bucket_t *bucket_load(const Warren__Rows *rows);
void bucket_free(bucket_t *bucket);
void bucket_save(bucket_t *bucket, step_t *step);

/* By name, in any letter case. NULL if there is none. */
Warren__Account *bucket_find(const bucket_t *bucket, const char *name);

/* Marks a change. It is saved lazily unless the step is durable. */
void bucket_touch(bucket_t *bucket, Warren__Account *account);

/* Makes an account, and posts its character to the room `room_id`, in one commit.
 * `password_hash` is NULL for a bot. */
Warren__Account *bucket_create(bucket_t *bucket, const char *name, const char *password_hash,
                               const char *room_id, step_t *step);

/* Durably ends the account's login and begins the next, on `link` (NULL for none). The old
 * session is told that it has been replaced. */
void bucket_next_login(bucket_t *bucket, Warren__Account *account, const Warren__Link *link,
                       step_t *step);

/* Replaces the resume token, durably. NULL leaves the account with none. */
void bucket_set_token(bucket_t *bucket, Warren__Account *account, const ProtobufCBinaryData *hash,
                      step_t *step);

bool account_accepts_token(const Warren__Account *account, const ProtobufCBinaryData *hash,
                           int64_t now_ms);
