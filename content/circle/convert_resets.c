/* Follows the zones' programs as at a first start, with every line succeeding: world-wide caps and
 * conditions are not applied, since each room resets by itself. */
#include "content/circle/convert.h"

#include "content/circle/append.h"
#include "content/world.h"
#include "messages/mapping.h"

/* The latest copy of an object, which is the one that a P line fills. */
typedef struct {
    Warren__RoomDef *room; /* NULL if a creature has it. */
    Warren__LootDef *loot;
    size_t position; /* In the room's loot. */
    size_t containers_around;
    uint32_t things_inside;
} loaded_t;

typedef struct {
    conversion_t *conversion;
    GHashTable *latest; /* Object number to loaded_t. */
} program_t;

static void skip(program_t *program, const circle_reset_t *reset, const char *noun, int number,
                 const char *why)
{
    problems_add(program->conversion->warnings, reset->place, "%s %d %s; reset skipped", noun,
                 number, why);
    program->conversion->omitted[OMITTED_BAD_RESETS]++;
}

static void remember(program_t *program, const circle_reset_t *reset, loaded_t loaded)
{
    g_hash_table_insert(program->latest, GINT_TO_POINTER(reset->arguments[0]),
                        g_memdup2(&loaded, sizeof(loaded)));
}

static void give_to_creature(program_t *program, const circle_reset_t *reset)
{
    program->conversion->omitted[OMITTED_CARRIED_ITEMS]++;
    remember(program, reset, (loaded_t){0});
}

/* Repeated lines become one entry with a quantity, but each container stays an entry of its own. */
static loaded_t add_loot(program_t *program, Warren__RoomDef *room, const Warren__ItemDef *item,
                         char *inside)
{
    arena_t *arena = program->conversion->arena;
    Warren__LootDef *loot = room->n_loot > 0 ? room->loot[room->n_loot - 1] : NULL;
    if (loot != NULL && loot->item == item->id && loot->inside == inside && !item->has_capacity) {
        loot->has_quantity = true;
        loot->quantity++;
    } else {
        loot = mapping_new_message(arena, &warren__loot_def__descriptor);
        loot->item = item->id;
        loot->inside = inside;
        *APPEND(arena, room->loot, room->n_loot) = loot;
    }
    return (loaded_t){.room = room, .loot = loot, .position = room->n_loot};
}

static void load_in_room(program_t *program, const circle_reset_t *reset,
                         const Warren__ItemDef *item)
{
    int number = reset->arguments[2];
    Warren__RoomDef *room =
        g_hash_table_lookup(program->conversion->rooms, GINT_TO_POINTER(number));
    if (room == NULL) {
        skip(program, reset, "room", number, "does not exist");
    } else {
        remember(program, reset, add_loot(program, room, item, NULL));
    }
}

static void load_in_container(program_t *program, const circle_reset_t *reset,
                              const Warren__ItemDef *item)
{
    int number = reset->arguments[2];
    loaded_t *holder = g_hash_table_lookup(program->latest, GINT_TO_POINTER(number));
    Warren__ItemDef *container =
        g_hash_table_lookup(program->conversion->items, GINT_TO_POINTER(number));
    if (holder == NULL || container == NULL) {
        skip(program, reset, "container", number, "is not loaded by any earlier reset");
    } else if (holder->room == NULL) {
        give_to_creature(program, reset);
    } else if (!container->has_capacity) {
        skip(program, reset, "object", number, "is not a container");
    } else if (holder->containers_around == CONTAINER_DEPTH_MAX) {
        skip(program, reset, "container", number, "is nested too deep");
    } else {
        holder->things_inside++;
        container->capacity = MAX(container->capacity, holder->things_inside);
        if (holder->loot->id == NULL) {
            holder->loot->id =
                arena_printf(program->conversion->arena, "container-%zu", holder->position);
        }
        loaded_t loaded = add_loot(program, holder->room, item, holder->loot->id);
        loaded.containers_around = holder->containers_around + 1;
        remember(program, reset, loaded);
    }
}

static void load_object(program_t *program, const circle_reset_t *reset)
{
    int number = reset->arguments[0];
    const Warren__ItemDef *item =
        g_hash_table_lookup(program->conversion->items, GINT_TO_POINTER(number));
    if (item == NULL) {
        skip(program, reset, "object", number, "does not exist");
    } else if (reset->command == 'O') {
        load_in_room(program, reset, item);
    } else {
        load_in_container(program, reset, item);
    }
}

static void run_reset(program_t *program, const circle_reset_t *reset)
{
    size_t *omitted = program->conversion->omitted;
    switch (reset->command) {
    case 'O':
    case 'P':
        load_object(program, reset);
        break;
    case 'G':
    case 'E':
        give_to_creature(program, reset);
        break;
    case 'M':
        omitted[OMITTED_CREATURE_LOADS]++;
        break;
    case 'D':
        omitted[OMITTED_DOOR_RESETS]++;
        break;
    case 'R':
        omitted[OMITTED_REMOVALS]++;
        break;
    default:
        omitted[OMITTED_TRIGGER_ATTACHMENTS]++;
    }
}

void conversion_run_resets(conversion_t *conversion)
{
    g_autoptr(GHashTable) latest = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    program_t program = {conversion, latest};
    const GPtrArray *zones = conversion->source->records[CIRCLE_ZONES];
    for (guint i = 0; i < zones->len; i++) {
        const circle_zone_t *zone = zones->pdata[i];
        for (size_t j = 0; j < zone->reset_count; j++) {
            run_reset(&program, &zone->resets[j]);
        }
    }
}
