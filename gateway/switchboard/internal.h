/* What the parts of the switchboard share.
 *
 *   switchboard.c  takes envelopes, and gives sessions their turns
 *   session.c      a session's life, and its queue of requests
 *   login.c        from the greeting to the welcome
 *   line.c         finding the player's room, and sending it commands
 *   deliveries.c   the rooms' output, in order
 *   roster.c       who is online: tell, evictions and the admin desk's questions
 *   census.c       `who`, across gateways
 *   head_count.c   how many players the other gateways have
 *   chat.c         world-wide channels
 *   bouncer.c      mutes and bans
 *   own_verbs.c    the commands that go to no room: password.c and staff.c
 *   watchers.c     what players do, for `warren admin watch`
 *   images.c       the world's images, for the web port
 *   health.c       whether the shards can commit */
#pragma once

#include "gateway/switchboard.h"
#include "gateway/switchboard/blocklist.h"
#include "gateway/switchboard/images.h"
#include "gateway/switchboard/throttle.h"
#include "messages/address.h"
#include "messages/alarms.h"
#include "messages/journal.h"

enum {
    RECENT_MAX = 8
};

/* The last few messages of some kind, so that a repeat can be told from a new one. */
typedef struct {
    uint64_t keys[RECENT_MAX];
    size_t next;
} recent_t;

typedef struct login login_t;
typedef struct census census_t;
typedef struct password_change password_change_t;
typedef struct staff_errand staff_errand_t;

struct switchboard {
    char *address;
    const directory_t *directory;
    const Warren__Limits *limits;
    switchboard_hooks_t hooks;
    postbag_t *outgoing;
    int64_t now_ms;

    GHashTable *sessions; /* By GSIZE_TO_POINTER(id). */
    GTree *players;       /* Sessions that have been welcomed, by character. */
    GQueue runnable;
    GSequence *alarms;
    GPtrArray *recipients; /* Of the delivery in hand: sessions, and their links. */
    GPtrArray *links;
    login_throttle_t *throttle;
    images_t *images;
    GTree *speakers;         /* Those lately heard on a channel, by character. */
    GHashTable *head_counts; /* By gateway. */
    blocklist_t *blocklist;
    int64_t blocklist_retry_at_ms;
    uint32_t staff_errands;

    uint64_t directory_version;
    uint64_t shard_lives[SHARDS_MAX];
    GHashTable *shard_health; /* By store. */
    char *trouble;
    int64_t round_at_ms; /* Of health checks and tidying. */

    journal_t journal;
    recent_t orders; /* Of the admin desks. */
    uint64_t sessions_opened;
    uint64_t commands;
    uint64_t events;
    uint64_t resends;
};

typedef enum {
    LINE_UNUSED,    /* No login has been admitted. */
    LINE_SEARCHING, /* Asking the stores where the character is. */
    LINE_ATTACHING,
    LINE_OPEN,
    LINE_STRANDED, /* The room's shard is down. */
    LINE_QUITTING,
} line_state_t;

typedef struct {
    /* Every delivery uses these, so they lie together. */
    line_state_t state;
    uint64_t next_serial;
    int64_t heard_at_ms; /* The last delivery. */
    int64_t gap_ends_at_ms;
    GQueue early; /* Deliveries that overtook another, by serial. */

    char *room; /* Where the character was last heard of. */
    uint64_t login;
    uint64_t series;
    uint64_t last_command;
    uint64_t last_answered; /* By a room. */
    uint64_t handled_before_login;
    uint64_t attach_serial;
    int64_t retry_at_ms;
    int64_t search_pause_ms;
    int64_t notice_at_ms;
    int64_t broken_at_ms; /* When it was last open, if it is not now. */
    bool is_sent;         /* The current command has gone out, so its outcome is unknown. */
    bool knows_of_outage;
} line_t;

struct session {
    /* Every delivery uses these, and the start of `line`. */
    switchboard_t *board;
    uint64_t id;
    void *link;
    char *noted_room; /* Where watchers last saw the player. NULL unless on the roster. */
    bool is_ending;   /* It takes nothing more, and is freed in its next turn. */
    line_t line;

    char *peer;
    char *player; /* With `name`, set once a login is admitted. */
    char *name;

    GQueue requests;
    Warren__Request *current; /* Taken from the queue, and not yet answered. */
    int64_t paced_until_us;
    bool is_full;
    bool has_input_ended;

    login_t *login;   /* NULL once welcomed. */
    census_t *census; /* While `who` waits for other gateways. */
    recent_t tells;
    Warren__Preferences *preferences; /* May be NULL. */

    int64_t muted_until_ms;
    password_change_t *password_change;
    staff_errand_t *staff_errand;
    Warren__Staff__Rank role; /* As last heard. */
    bool is_served_here;      /* The current request is not for the room. */

    alarm_t alarm;
    GList runnable_link;
    bool is_runnable;
};

/* switchboard.c */

/* Fills in `to` and `from`. An envelope for an address that is gone is dropped. */
void board_send(switchboard_t *board, const char *to, Warren__Envelope *envelope);

/* To every other gateway. */
void board_send_to_peers(switchboard_t *board, Warren__Envelope *envelope);

/* NULL for a session that is gone or ending. */
session_t *board_session(const switchboard_t *board, uint64_t id);

/* The same test, of what `sessions` has under that id. */
bool session_is_live(const session_t *session, uint64_t id);

/* The reachable ones, lowest first. The caller owns the array. */
GPtrArray *board_list_desks(const switchboard_t *board);
/* Sends one event to all of `links`, of which there may be none. `elsewhere` is how many others
 * may get it. */
void board_broadcast(switchboard_t *board, const GPtrArray *links, size_t elsewhere,
                     Warren__Event *event);

/* session.c */

void session_wake_soon(session_t *session);
void session_take_turn(session_t *session);
void session_send_event(session_t *session, Warren__Event *event);

/* Whether `session`, which may be NULL, is playing and waits for the reply to that request. */
bool session_awaits(const session_t *session, uint64_t request);

/* Answers the current request, whose id it fills in. */
void session_reply(session_t *session, Warren__Reply *reply);
void session_reply_text(session_t *session, Warren__Code code, const char *message);
/* Refuses the current request unread. As any other reply does, that ends a password prompt. */
void session_refuse_unread(session_t *session, const char *reason);

void session_send_notice(session_t *session, const char *text);
void session_say_goodbye(session_t *session, Warren__Goodbye__Reason reason);
void session_dismiss(session_t *session, Warren__Goodbye__Reason reason, const char *message);

/* login.c */

login_t *login_new(const switchboard_t *board);
void login_free(login_t *login);
void login_forget_attempt(login_t *login);
void login_handle_request(session_t *session);
void login_on_answer(session_t *session, const Warren__LoginAnswer *answer);
void login_on_bouncer_ready(session_t *session);
void login_welcome(session_t *session, uint64_t last_request);

/* A change of password uses these three too. */
void login_send(switchboard_t *board, Warren__Login *question);
char *login_new_token(const switchboard_t *board);
/* Checks `password` against `hash`, or with NULL hashes it. False if too many wait. It may have
 * ended on return. */
bool login_start_password_job(session_t *session, const char *password, const char *hash);

/* Does what is due, and returns the next deadline. */
int64_t login_wake(session_t *session);

/* line.c */

void line_connect(session_t *session, const Warren__Account *account);
void line_disconnect(session_t *session);
void line_handle_request(session_t *session);
void line_detach(switchboard_t *board, const char *room, uint64_t session);

/* Does all that a delivery means for a session, apart from showing its events. */
void line_heed(session_t *session, const char *room, const Warren__Delivery *delivery);
void line_on_answer(session_t *session, Warren__Reply *reply);
void line_on_evict(session_t *session, Warren__Goodbye__Reason reason);
void line_on_not_here(session_t *session, const char *room);
void line_on_found(session_t *session, const Warren__Found *found);

/* The shard of the session's room has gone down, come back or been restarted. */
void line_on_shard_change(session_t *session);
int64_t line_wake(session_t *session);

/* deliveries.c */

void deliveries_receive(switchboard_t *board, const char *room, const Warren__Delivery *delivery);
bool delivery_has_snapshot(const Warren__Delivery *delivery);

/* A snapshot has been asked for, so any that are early wait for that. */
void deliveries_extend_wait(session_t *session);
void deliveries_forget(session_t *session);

/* roster.c */

void roster_add(session_t *session);
void roster_remove(session_t *session);
/* The sessions of all who are online. The caller owns the array. */
GPtrArray *roster_list(const switchboard_t *board);
void roster_on_tell(switchboard_t *board, const Warren__Tell *tell);
void roster_report(switchboard_t *board, const char *desk, uint64_t ticket,
                   Warren__AdminReply *reply);
void roster_on_admin(switchboard_t *board, const char *desk, const Warren__AdminRequest *request);

/* census.c */

void census_on_query(switchboard_t *board, const char *from, const Warren__WhoQuery *query);
void census_on_answer(session_t *session, const char *from, const Warren__WhoAnswer *answer);
void census_free(census_t *census);

/* head_count.c */

void head_count_share(switchboard_t *board);
void head_count_note(switchboard_t *board, const char *gateway, uint32_t count);
size_t head_count_elsewhere(const switchboard_t *board);

/* chat.c */

void chat_on_line(switchboard_t *board, const Warren__ChatLine *line);
void chat_tidy(switchboard_t *board);

/* bouncer.c */

/* Whether it has a copy of the mutes and bans. */
bool bouncer_is_ready(const switchboard_t *board);
void bouncer_ask_for_news(switchboard_t *board);
int64_t bouncer_turn(switchboard_t *board);
void bouncer_on_bulletin(switchboard_t *board, const Warren__SanctionBulletin *bulletin);
void bouncer_on_change(switchboard_t *board, const char *desk, const Warren__AdminRequest *request);

/* Dismisses a welcomed player who is banned, and tells one whose mute has changed. */
void bouncer_review(session_t *session);

/* What to tell the player, which the caller owns; or NULL if nothing is in force. With no
 * `player`, only the address counts. */
char *bouncer_explain_ban(const session_t *session, const char *player, Warren__Staff__Rank role);
char *bouncer_explain_mute(const session_t *session);

/* own_verbs.c */

/* False if the current request is for the room. */
bool own_verbs_take_request(session_t *session);
void own_verbs_reply_with_help(session_t *session, const Warren__Reply *from_room);

/* password.c */

void password_begin(session_t *session, const char *operands);
/* Takes the current request as the answer to a prompt. False, and ends the change, if it is none.
 */
bool password_take_answer(session_t *session);
void password_on_account(session_t *session, const Warren__LoginAnswer *answer);
void password_on_hashed(session_t *session, const char *hash, bool failed);
int64_t password_wake(session_t *session);
void password_change_free(password_change_t *change);

/* staff.c */

void staff_begin(session_t *session, const char *command);
void staff_give_help(session_t *session);
void staff_on_reply(switchboard_t *board, const Warren__AdminReply *answer);
void staff_on_appointment(switchboard_t *board, const Warren__Appointment *appointment);
int64_t staff_wake(session_t *session);
void staff_errand_free(staff_errand_t *errand);

/* watchers.c */

void watchers_note_login(session_t *session);
void watchers_note_logout(session_t *session);
void watchers_note_delivery(session_t *session, const char *room, const Warren__Delivery *delivery);
void watchers_answer(switchboard_t *board, const char *desk, const Warren__AdminRequest *request);

/* health.c */

GHashTable *health_new(void);
/* Tells the sessions whose shard has changed since the last call. */
void health_follow_directory(switchboard_t *board);
void health_check(switchboard_t *board);
void health_on_report(switchboard_t *board, const char *store, const Warren__AdminReply *reply);
