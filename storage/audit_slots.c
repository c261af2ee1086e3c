#include "storage/audit_slots.h"

#include "messages/address.h"
#include "messages/arena.h"
#include "storage/audit_books.h"

/* One creature's place in one group. */
typedef struct {
    const char *creature;
    const char *group; /* With its room, in words. */
    unsigned listings;
    unsigned vacancies;
    bool is_alive;
} slot_t;

struct audit_slots {
    audit_report_t *report;
    arena_t *arena;
    GHashTable *known; /* A set of slot_t. */
    GPtrArray *slots;  /* In the order first seen, so that reports repeat exactly. */
};

static guint hash_slot(const void *slot)
{
    return (guint)address_hash(((const slot_t *)slot)->creature);
}

static gboolean is_same_slot(const void *left, const void *right)
{
    const slot_t *first = left;
    const slot_t *second = right;
    return g_str_equal(first->creature, second->creature) &&
           g_str_equal(first->group, second->group);
}

audit_slots_t *audit_slots_new(audit_report_t *report)
{
    audit_slots_t *slots = g_new(audit_slots_t, 1);
    *slots = (audit_slots_t){.report = report,
                             .arena = arena_new(),
                             .known = g_hash_table_new(hash_slot, is_same_slot),
                             .slots = g_ptr_array_new()};
    return slots;
}

void audit_slots_free(audit_slots_t *slots)
{
    g_hash_table_unref(slots->known);
    g_ptr_array_unref(slots->slots);
    arena_free(slots->arena);
    g_free(slots);
}

static slot_t *slot_for(audit_slots_t *slots, const char *home, const char *spawn,
                        const char *creature)
{
    g_autofree char *group = g_strdup_printf("the spawn group %s of %s", spawn, home);
    slot_t *slot =
        g_hash_table_lookup(slots->known, &(slot_t){.creature = creature, .group = group});
    if (slot == NULL) {
        slot = arena_alloc(slots->arena, sizeof(*slot));
        slot->creature = arena_strdup(slots->arena, creature);
        slot->group = arena_strdup(slots->arena, group);
        g_hash_table_add(slots->known, slot);
        g_ptr_array_add(slots->slots, slot);
    }
    return slot;
}

void audit_slots_add_group(audit_slots_t *slots, const char *home, const Warren__SpawnState *group)
{
    for (size_t i = 0; i < group->n_alive; i++) {
        slot_for(slots, home, group->id, group->alive[i])->listings++;
    }
    if (group->n_alive > group->max_alive) {
        audit_report_problem(slots->report,
                             "the spawn group %s of %s has %zu alive, and its cap is %u", group->id,
                             home, group->n_alive, group->max_alive);
    }
}

void audit_slots_add_vacancy(audit_slots_t *slots, const char *home, const Warren__Vacancy *vacancy)
{
    slot_for(slots, home, vacancy->spawn, vacancy->creature)->vacancies++;
}

void audit_slots_add_entity(audit_slots_t *slots, const Warren__Entity *entity)
{
    if (!audit_is_creature(entity->kind)) {
        return;
    }
    const Warren__CreatureState *state = entity->state->creature;
    if (state == NULL) {
        audit_report_problem(slots->report, "the creature %s has no home", entity->id);
    } else if (state->spawn != NULL) {
        g_autofree char *home = address_of_room(state->home);
        slot_for(slots, home, state->spawn, entity->id)->is_alive = true;
    }
}

/* What is wrong, as words that go between the creature and the group; or NULL. */
static const char *fault_of(const slot_t *slot)
{
    if (slot->listings == 0) {
        return slot->is_alive ? "is alive, but has no place in" : "has ended, but had no place in";
    }
    if (slot->listings > 1) {
        return "has more than one place in";
    }
    if (slot->is_alive) {
        return slot->vacancies > 0 ? "is alive, but a letter frees its place in" : NULL;
    }
    if (slot->vacancies == 0) {
        return "is not alive, but keeps a place in";
    }
    return slot->vacancies > 1 ? "has ended more than once, by the letters to" : NULL;
}

void audit_slots_check(audit_slots_t *slots)
{
    for (guint i = 0; i < slots->slots->len; i++) {
        const slot_t *slot = slots->slots->pdata[i];
        const char *fault = fault_of(slot);
        if (fault != NULL) {
            audit_report_problem(slots->report, "%s %s %s", slot->creature, fault, slot->group);
        }
    }
}
