/* The names that envelopes are sent to, and the names of players.
 *
 *   room:quay  accounts:17  world:            Actors. The directory knows their worker.
 *   worker:0.1  store:0  desk:0  gateway:ID   Mailboxes. Each is its own route.
 *   client:00a1                               The mailbox of one connection to an admin port.
 *   shard:0                                   A node, which has the mailboxes of that shard.
 *
 * Functions that return `char *` pass ownership to the caller. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define ADDRESS_ROOM "room:"
#define ADDRESS_ACCOUNTS "accounts:"
#define ADDRESS_WORLD "world:"
#define ADDRESS_WORKER "worker:"
#define ADDRESS_GATEWAY "gateway:"
#define ADDRESS_DESK "desk:"
#define ADDRESS_CLIENT "client:"

/* In the id of a room that belongs to a player, it parts the account's key from a number. */
#define ESTATE_MARK '~'

/* No player can choose a name with a full stop, so these are free for bots. */
#define BOT_NAME_PREFIX "bot."

#define DORMITORY_PREFIX "dormitory."

enum {
    ACCOUNT_BUCKETS = 256, /* Part of the storage format. */
    DORMITORIES = 1024,
    SHARDS_MAX = 256,
    WORKERS_MAX = 256, /* Of one shard. */
    PLAYER_NAME_BYTES_MAX = 24,
};

char *address_of_room(const char *room_id);
char *address_of_bucket(uint32_t bucket);
char *address_of_worker(uint32_t shard, uint32_t worker);
char *address_of_store(uint32_t shard);
char *address_of_desk(uint32_t shard);
char *address_of_shard(uint32_t shard);

bool address_is_actor(const char *address);

/* The bucket that holds, or would hold, the account `name`, in any letter case. */
char *address_of_account(const char *name);

/* The room's id inside `address`, or NULL if it is not a room's. */
const char *address_room_id(const char *address);

/* The same on every machine and in every release: stored data depends on it. */
uint64_t address_hash(const char *text);

/* Which of a shard's `workers` hosts the actor. */
uint32_t address_worker_index(const char *address, uint32_t workers);

/* Whether a player may choose `name`: an ASCII letter, then letters, digits, `_` or `-`. */
bool player_name_is_valid(const char *name);

/* The id of the character called `name`, which is "@" and the account's key. Here and in
 * address_of_account, an id serves as a name. */
char *player_id_of(const char *name);

/* `name` without the "@" that makes it an id, if it has one. */
const char *player_name_in(const char *name);

/* The id of the player's `number`th room, from 1. Number 0 is the player's depot, which nobody
 * enters: it keeps what others have put out of their rooms. */
char *estate_id_of(const char *name, uint32_t number);

/* Whether `room_id` has that form. `number` may be NULL. */
bool estate_id_parse(const char *room_id, uint32_t *number);

/* Whether it has that form, and is not a depot's. */
bool estate_id_is_built(const char *room_id);

/* The id of the hidden room that keeps the player while their own has too many sleepers. It has the
 * form of a depot's, with a name that no player can have, so it is placed and moved like one. */
char *dormitory_id_of(const char *player_id);
bool dormitory_id_is_valid(const char *room_id);
bool address_is_dormitory(const char *address);

/* Whether it is a room's, and counts as one for the operator. A dormitory does not. */
bool address_is_counted_room(const char *address);
