/* What a call spends must not depend on what ran before it. So garbage is never collected during a
 * call, each call has a new thread and so a new stack, and short strings are not counted: Lua
 * shares those, and makes one only if no earlier call left it behind. The instruction budget bounds
 * them instead. */
#include "content/lua/budget.h"

#include "content/lua/state.h"

#include <stdlib.h>

enum {
    KIB = 1024,
    TICK_INSTRUCTIONS = 100,
    STRING_OVERHEAD = 25, /* Lua's header, and the NUL. */
    SHORT_STRING_MAX = 40,
    FIRST_STRING_TABLE_BYTES = 128 * sizeof(void *),
    CHURN_FACTOR = 32, /* How many times over a call may use its memory, as tables are rebuilt. */
    COMPARED_BYTES_PER_INSTRUCTION = 4096,
    WALKED_BYTES_PER_INSTRUCTION = 2048,
    GARBAGE_MIN = 256 * KIB,
};

static bool refuse(budget_t *budget, overrun_t overrun)
{
    if (budget->overrun == OVERRUN_NONE) {
        budget->overrun = overrun;
    }
    return false;
}

static bool spend_bytes(budget_t *budget, size_t old_size, size_t size)
{
    if (budget->is_memory_free) {
        return true;
    }
    if (size <= old_size) {
        /* A refusal makes Lua collect garbage and ask again, which must not help. */
        budget->bytes -= budget->overrun == OVERRUN_NONE ? (int64_t)(old_size - size) : 0;
        return true;
    }
    int64_t limit = (int64_t)budget->limits->memory_kib * KIB;
    size_t growth = size - old_size;
    if (growth > (size_t)limit || budget->bytes + (int64_t)growth > limit ||
        budget->bytes_ever + growth > (uint64_t)limit * CHURN_FACTOR) {
        return refuse(budget, OVERRUN_MEMORY);
    }
    budget->bytes += (int64_t)growth;
    budget->bytes_ever += growth;
    budget->largest_block = MAX(budget->largest_block, size);
    return true;
}

static bool spend_on_string(budget_t *budget, size_t size)
{
    size_t length = size - STRING_OVERHEAD;
    if (length > (size_t)SCRIPT_STRING_KIB_MAX * KIB) {
        return refuse(budget, OVERRUN_STRING);
    }
    budget->longest_string = MAX(budget->longest_string, length);
    return length <= SHORT_STRING_MAX || spend_bytes(budget, 0, size);
}

/* For a new block, Lua gives the type of the object as `old_size`. */
static void *allocate(void *data, void *block, size_t old_size, size_t size)
{
    heap_t *heap = data;
    bool is_string = block == NULL && old_size == LUA_TSTRING;
    bool is_string_table =
        heap->string_table != NULL ? block == heap->string_table : size == FIRST_STRING_TABLE_BYTES;
    size_t held = block != NULL ? old_size : 0;
    if (heap->budget.limits != NULL && !is_string_table &&
        !(is_string ? spend_on_string(&heap->budget, size)
                    : spend_bytes(&heap->budget, held, size))) {
        return NULL;
    }
    heap->size = heap->size - held + size;
    void *moved = g_realloc(block, size);
    if (is_string_table) {
        heap->string_table = moved;
    }
    return moved;
}

lua_State *budget_new_state(heap_t *heap)
{
    lua_State *lua = lua_newstate(allocate, heap);
    lua_gc(lua, LUA_GCSTOP);
    return lua;
}

void budget_tidy(heap_t *heap, lua_State *lua)
{
    if (heap->size < heap->collect_at) {
        return;
    }
    /* The buffer of a string that an error left half built takes two rounds to go. */
    lua_gc(lua, LUA_GCCOLLECT);
    if (heap->size > heap->collect_at) {
        lua_gc(lua, LUA_GCCOLLECT);
    }
    heap->collect_at = heap->size + MAX(heap->size, GARBAGE_MIN);
}

static budget_t *budget_of(lua_State *lua)
{
    return &sandbox_of(lua)->heap.budget;
}

_Noreturn static void stop(lua_State *lua)
{
    lua_pushnil(lua);
    lua_error(lua);
    abort();
}

void budget_enforce(lua_State *lua)
{
    if (budget_of(lua)->overrun != OVERRUN_NONE || sandbox_of(lua)->failure.message != NULL) {
        stop(lua);
    }
}

void budget_exceed(lua_State *lua, overrun_t overrun)
{
    budget_t *budget = budget_of(lua);
    if (budget->overrun == OVERRUN_NONE) {
        budget->overrun = overrun;
        budget->overrun_line = sandbox_current_line(lua);
    }
    stop(lua);
}

void sandbox_charge(lua_State *lua, uint64_t instructions)
{
    budget_t *budget = budget_of(lua);
    if (budget->limits == NULL) {
        return;
    }
    if (instructions > budget->limits->instructions - budget->instructions) {
        budget_exceed(lua, OVERRUN_INSTRUCTIONS);
    }
    budget->instructions += instructions;
}

void budget_charge_comparisons(lua_State *lua, uint64_t count)
{
    size_t weight = 1 + budget_of(lua)->longest_string / COMPARED_BYTES_PER_INSTRUCTION;
    sandbox_charge(lua, MIN(count, UINT32_MAX) * weight);
}

void budget_charge_walk(lua_State *lua, uint64_t keys)
{
    sandbox_charge(lua, keys + budget_of(lua)->largest_block / WALKED_BYTES_PER_INSTRUCTION);
}

static void tick(lua_State *lua, lua_Debug *running)
{
    budget_enforce(lua);
    lua_Debug deepest;
    if (lua_getstack(lua, SCRIPT_RECURSION_MAX, &deepest)) {
        budget_exceed(lua, OVERRUN_RECURSION);
    }
    /* One instruction copies all of `...`, which negative numbers name. */
    if (lua_getlocal(lua, running, -(SCRIPT_VALUES_MAX + 1)) != NULL) {
        budget_exceed(lua, OVERRUN_VALUES);
    }
    budget_charge_comparisons(lua, TICK_INSTRUCTIONS);
}

void budget_watch(lua_State *thread)
{
    lua_sethook(thread, tick, LUA_MASKCOUNT, TICK_INSTRUCTIONS);
}

void budget_interrupt(lua_State *thread)
{
    lua_sethook(thread, tick, LUA_MASKCOUNT, 1);
}

char *budget_describe(const budget_t *budget)
{
    switch (budget->overrun) {
    case OVERRUN_INSTRUCTIONS:
        return g_strdup_printf("ran for more than %u instructions (rules.scripts.instructions); "
                               "is there a loop without an end?",
                               budget->limits->instructions);
    case OVERRUN_MEMORY:
        return g_strdup_printf("used more than %u KiB of memory (rules.scripts.memory_kib)",
                               budget->limits->memory_kib);
    case OVERRUN_STRING:
        return g_strdup_printf("a string holds at most %d KiB", SCRIPT_STRING_KIB_MAX);
    case OVERRUN_VALUES:
        return g_strdup_printf("a function takes or gives at most %d values; pass a table",
                               SCRIPT_VALUES_MAX);
    default:
        return g_strdup_printf("functions call each other more than %d deep", SCRIPT_RECURSION_MAX);
    }
}
