/* A gateway's logic: logins, and each player's line to their room. It knows no sockets and no
 * wire format. A shell opens a session per connection and passes in requests; the switchboard
 * answers through the shell's hooks and its station's postbag.
 *
 * After any call here, give the station a turn before sleeping. Hooks must not call back. */
#pragma once

#include "cluster/directory.h"
#include "messages/config.pb-c.h"
#include "messages/station.h"

enum {
    PROTOCOL_VERSION = 1,
    REQUEST_TEXT_BYTES_MAX = 4096, /* A longer line or field is refused, with a reply. */
};

typedef struct switchboard switchboard_t;
typedef struct session session_t;

typedef struct {
    uint64_t ticket;
    const char *password;
    const char *hash; /* To check the password against; NULL to make a new one. */
} password_job_t;

/* A `link` is whatever the shell passed to switchboard_open. */
typedef struct {
    void *context;
    /* `count` is at least 1. `audience` also counts those who get it through other gateways. */
    void (*send)(void *context, void *const *links, size_t count, size_t audience,
                 const Warren__ServerMessage *message);
    /* The session has ended and is gone. Close the link once what was sent has left. */
    void (*hang_up)(void *context, void *link);
    /* The session, which was full, takes requests again. */
    void (*has_room)(void *context, void *link);
    /* Copies and starts a job that ends in switchboard_password_done. False if too many wait. */
    bool (*start_password_job)(void *context, const password_job_t *job);
    /* Bytes that cannot be guessed. */
    void (*fill_random)(void *context, void *bytes, size_t size);
} switchboard_hooks_t;

/* Copies `address` and `hooks`; borrows the rest. */
switchboard_t *switchboard_new(const char *address, const directory_t *directory,
                               const Warren__Limits *limits, const switchboard_hooks_t *hooks);
void switchboard_free(switchboard_t *board);
station_t switchboard_station(switchboard_t *board);

/* Starts a session and sends it Hello. `peer` is the client's IP address. */
session_t *switchboard_open(switchboard_t *board, void *link, const char *peer, int64_t now_ms);

/* Queues a copy of the request, whose text may be anything. It runs in a later turn. */
void session_request(session_t *session, const Warren__Request *request);

/* Queues a BAD_REQUEST reply for input that was no request, in order with the other replies. */
void session_reject(session_t *session, uint64_t id, const char *reason);

/* Whether the shell should stop reading until `has_room`. What it has read may still be queued. */
bool session_is_full(const session_t *session);

/* The client will send no more. The session answers what is queued and then hangs up. */
void session_end_input(session_t *session);

/* The link is lost. Frees the session, with no `hang_up`. */
void session_close(session_t *session);

/* The character's id, or NULL before a login is admitted. */
const char *session_player(const session_t *session);

/* What the player has chosen, or NULL. It lasts until the next turn. */
const Warren__Preferences *session_preferences(const session_t *session);

/* `hash` is the new hash, or the one that matched. It is NULL for a wrong password, and when
 * `failed` says that the job could not run. */
void switchboard_password_done(switchboard_t *board, uint64_t ticket, const char *hash, bool failed,
                               int64_t now_ms);

/* NULL if every shard answers and can commit; otherwise what is wrong, until the next turn. */
const char *switchboard_trouble(const switchboard_t *board);

typedef struct {
    const char *name;
    uint64_t players; /* On all gateways; the others' are up to a second old. */
} world_summary_t;

world_summary_t switchboard_summary(const switchboard_t *board);

/* Ends the rounds in which it asks after the shards and tidies up, once a second. On simulated
 * time they would be most of the cost of a long wait. */
void switchboard_skip_rounds(switchboard_t *board);

/* Says goodbye to every session and hangs up. */
void switchboard_shut_down(switchboard_t *board);
