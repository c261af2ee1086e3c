/* The judge's records. judge.c enters what bots ask and are answered, and judge_sights.c checks
 * what they are shown. */
#pragma once

#include "cli/chaos/books.h"
#include "cli/chaos/judge.h"
#include "cli/chaos/trail.h"

/* Moments count the requests made so far, by anyone. */
#define MOMENT_NEVER UINT64_MAX

/* A gift that its receiver's snapshots may or may not show. */
typedef struct {
    const char *good;
    uint64_t acknowledged_at;
} gift_t;

typedef struct dossier dossier_t;

typedef struct {
    uint64_t id; /* 0 if there is none. */
    uint64_t made_at;
    action_kind_t kind;
    int64_t made_at_ms;
    const Warren__RoomDef *room; /* Where the bot then seemed to be. */
    const char *gear;            /* What it equips, if that can break. */
    const char *good;            /* NULL unless it moves an item. */
    const char *far_side;        /* The container or receiver; NULL for the floor. */
    dossier_t *receiver;
    gift_t *gift;
} request_t;

struct dossier {
    const char *player;
    trail_t *trail;
    request_t request;
    uint64_t last_durable; /* The id of the last acknowledged request that changed anything. */
    GPtrArray *gifts;
    GPtrArray *gear;      /* The ids of what it has equipped, and that can break. */
    uint64_t deaths;      /* By its last score, and what it has been told since. */
    bool owes_toll;       /* It has been told of a death since its hands were last seen. */
    bool has_paid_untold; /* Since its last score, money has gone that only a death explains. */
};

struct judge {
    const world_t *world;
    findings_t *findings;
    GStringChunk *names;
    GHashTable *dossiers; /* By name. */
    GHashTable *stacks;   /* The template of each stack that bots have seen, by id. */
    GHashTable *fragile;  /* The ids of the items that bots have seen to have durability. */
    GHashTable *visited;
    int64_t (*now_ms)(void);
    books_t *books;
    judge_counts_t counts;
};

/* A copy that lasts as long as the judge. */
char *judge_keep(judge_t *judge, const char *name);

dossier_t *judge_dossier(const judge_t *judge, const char *name_or_id);

/* A room's floor and an item, by their names in the books. */
const char *judge_floor_of(const judge_t *judge, const Warren__RoomDef *room);
const char *judge_good_of(const judge_t *judge, const char *id, const char *template);

/* Returns the id as kept, or NULL if the item cannot break or was already known to be equipped. */
const char *judge_note_gear(const judge_t *judge, dossier_t *dossier, const char *id);

/* A room has answered a request made at `moment`, so later snapshots show all gifts before it. */
void dossier_settle_gifts(dossier_t *dossier, uint64_t moment);

bool request_takes(const request_t *request);
