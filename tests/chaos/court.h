/* The judge of `warren chaos`, with made-up evidence in place of a cluster. */
#pragma once

#include "cli/chaos/judge.h"

#define ADA "@bot.1"
#define BO "@bot.2"
#define OK WARREN__CODE__OK

enum {
    FIRST_HOPS = 1, /* From being placed. */
    ITEMS_MAX = 4,
};

/* An id is the template and a number here. */
typedef struct {
    const char *id;
    const char *holder;
    uint32_t quantity;
} item_t;

/* The items end at the first that has no id. */
#define ITEMS(...) ((const item_t[ITEMS_MAX + 1]){__VA_ARGS__})
#define NOTHING ITEMS({0})

typedef struct {
    judge_t *judge;
    findings_t *findings;
    uint64_t last_id; /* Of any bot's request. */
    int64_t now_ms;
} court_t;

extern court_t court;

/* `text` is the world. */
void court_open(const char *text);
void court_close(void);

/* A bot's request, its reply, and both with the code OK. */
void court_ask(const char *bot, action_kind_t kind, const char *target, const char *other);
void court_answer(const char *bot, Warren__Code code);
void court_act(const char *bot, action_kind_t kind, const char *target, const char *other);

/* Sends a bot a snapshot. Items with no holder lie on the floor. */
void court_show(const char *bot, const char *room_id, const item_t *items);

/* What the operator would be told of a bot, and of a room. The court owns the report. */
Warren__EntityReport *court_report(const char *id, const char *room, uint64_t hops,
                                   const item_t *items);
void court_find_floor(const char *room_id, const item_t *items);

/* Asserts that these are all the findings so far. */
void court_expect(uint64_t lost, uint64_t duplicated);
