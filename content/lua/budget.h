/* Counts what a call spends, so that the same call always spends the same. */
#pragma once

#include "messages/rules.pb-c.h"

#include <lua.h>
#include <stdbool.h>

enum {
    SCRIPT_STRING_KIB_MAX = 64,
    SCRIPT_VALUES_MAX = 1000,    /* Arguments or results of one function. */
    SCRIPT_RECURSION_MAX = 1000, /* Functions within functions. */
    BYTES_PER_INSTRUCTION = 8,   /* What a library function may read or write for the price. */
};

typedef enum {
    OVERRUN_NONE,
    OVERRUN_INSTRUCTIONS,
    OVERRUN_MEMORY,
    OVERRUN_STRING,
    OVERRUN_VALUES,
    OVERRUN_RECURSION,
} overrun_t;

typedef struct {
    const Warren__ScriptRules *limits; /* NULL between calls. */
    bool is_memory_free;               /* While the sandbox does work of its own. */
    uint64_t instructions;
    int64_t bytes;
    uint64_t bytes_ever; /* Takes no account of what was given back. */
    size_t longest_string;
    size_t largest_block;
    overrun_t overrun; /* The first. It cannot be undone. */
    int overrun_line;  /* 0 if it is not known. */
} budget_t;

typedef struct {
    size_t size;
    size_t collect_at;
    void *string_table; /* Lua's index of short strings. */
    budget_t budget;
} heap_t;

/* A state that allocates from `heap`, and collects garbage only when told to. */
lua_State *budget_new_state(heap_t *heap);

/* Between calls: collects garbage, if there is enough of it. */
void budget_tidy(heap_t *heap, lua_State *lua);

/* Starts to count a new thread's instructions. */
void budget_watch(lua_State *thread);

/* Makes the thread's next instruction raise an error, once something has failed. */
void budget_interrupt(lua_State *thread);

/* Raises an error if a budget is spent or a call has failed. */
void budget_enforce(lua_State *lua);

_Noreturn void budget_exceed(lua_State *lua, overrun_t overrun);

/* Charges for steps of which each may compare two strings. */
void budget_charge_comparisons(lua_State *lua, uint64_t count);

/* Charges for a walk through a table, which also passes the places of removed keys. */
void budget_charge_walk(lua_State *lua, uint64_t keys);

/* The overrun, in words for a builder. */
char *budget_describe(const budget_t *budget);
