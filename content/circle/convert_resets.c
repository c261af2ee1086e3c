/* Follows the zones' programs as at a first start. Only the caps of mobs are applied: each room
 * resets by itself, so an object's cap or a line's condition has nothing to depend on. */
#include "content/circle/convert.h"

#include "content/circle/append.h"
#include "content/world.h"
#include "messages/mapping.h"

/* The creature of one M line. */
typedef struct {
    const Warren__CreatureDef *creature;
    Warren__SpawnDef *spawn; /* NULL if the line loaded nothing. */
    size_t things;
    bool fills_slot[WARREN__SLOT__FEET + 1];
} bearer_t;

/* The latest copy of an object, which is the one that a P line fills. */
typedef struct {
    Warren__RoomDef *room; /* These three if it lies in a room, */
    Warren__LootDef *loot;
    size_t position;
    bearer_t *bearer; /* and these two if a creature has it. */
    Warren__KitDef *kit;
    size_t containers_around;
    uint32_t things_inside;
} loaded_t;

typedef struct {
    conversion_t *conversion;
    GHashTable *latest;     /* Object number to loaded_t. */
    GHashTable *allowances; /* Mob number to how many more may be loaded. */
    const circle_zone_t *zone;
    bearer_t *bearer; /* Of the zone's latest M line. */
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

/* Repeated lines become one entry with a quantity, but each container stays an entry of its own. */
static loaded_t add_loot(program_t *program, const circle_reset_t *reset, Warren__RoomDef *room,
                         char *inside)
{
    conversion_t *conversion = program->conversion;
    const Warren__ItemDef *item = conversion_find(conversion->items, reset->arguments[0]);
    uint32_t coins = conversion_coins_in(conversion, reset->arguments[0]);
    Warren__LootDef *loot = room->n_loot > 0 ? room->loot[room->n_loot - 1] : NULL;
    if (loot != NULL && loot->item == item->id && loot->inside == inside && !item->has_capacity) {
        loot->quantity++;
    } else {
        loot = mapping_new_message(conversion->arena, &warren__loot_def__descriptor);
        loot->item = coins > 0 ? conversion->currency : item->id;
        loot->quantity = MAX(coins, 1);
        loot->inside = inside;
        *APPEND(conversion->arena, room->loot, room->n_loot) = loot;
    }
    loot->has_quantity = loot->quantity > 1;
    return (loaded_t){.room = room, .loot = loot, .position = room->n_loot};
}

/* A kit for the line's object, for the caller to place. NULL if the bearer is not to have it. */
static Warren__KitDef *new_kit(program_t *program, const circle_reset_t *reset, bearer_t *bearer)
{
    conversion_t *conversion = program->conversion;
    int number = reset->arguments[0];
    if (bearer->spawn == NULL) {
        conversion->omitted[OMITTED_CAPPED_LOADS]++;
        return NULL;
    }
    if (bearer->things == CARRIED_MAX) {
        skip(program, reset, "object", number, "is more than a creature can carry");
        return NULL;
    }
    bearer->things++;
    uint32_t coins = conversion_coins_in(conversion, number);
    if (coins > 0) {
        return conversion_coins_kit(conversion, coins);
    }
    const Warren__ItemDef *item = conversion_find(conversion->items, number);
    Warren__KitDef *kit = mapping_new_message(conversion->arena, &warren__kit_def__descriptor);
    kit->item = item->id;
    return kit;
}

static void load_in_room(program_t *program, const circle_reset_t *reset)
{
    int number = reset->arguments[2];
    Warren__RoomDef *room = conversion_find(program->conversion->rooms, number);
    if (room == NULL) {
        skip(program, reset, "room", number, "does not exist");
    } else {
        remember(program, reset, add_loot(program, reset, room, NULL));
    }
}

static loaded_t put_inside(program_t *program, const circle_reset_t *reset, loaded_t *holder)
{
    arena_t *arena = program->conversion->arena;
    if (holder->room != NULL) {
        if (holder->loot->id == NULL) {
            holder->loot->id = arena_printf(arena, "container-%zu", holder->position);
        }
        return add_loot(program, reset, holder->room, holder->loot->id);
    }
    Warren__KitDef *kit = new_kit(program, reset, holder->bearer);
    if (kit != NULL) {
        *APPEND(arena, holder->kit->contents, holder->kit->n_contents) = kit;
    }
    return (loaded_t){.bearer = holder->bearer, .kit = kit};
}

static void load_in_container(program_t *program, const circle_reset_t *reset)
{
    int number = reset->arguments[2];
    loaded_t *holder = g_hash_table_lookup(program->latest, GINT_TO_POINTER(number));
    Warren__ItemDef *container = conversion_find(program->conversion->items, number);
    if (holder == NULL) {
        skip(program, reset, "container", number, "is not loaded by any earlier reset");
    } else if (!container->has_capacity) {
        skip(program, reset, "object", number, "is not a container");
    } else if (holder->containers_around == CONTAINER_DEPTH_MAX) {
        skip(program, reset, "container", number, "is nested too deep");
    } else {
        holder->things_inside++;
        container->capacity = MAX(container->capacity, holder->things_inside);
        loaded_t loaded = put_inside(program, reset, holder);
        loaded.containers_around = holder->containers_around + 1;
        remember(program, reset, loaded);
    }
}

static bool is_stock(const Warren__CreatureDef *creature, const Warren__ItemDef *item)
{
    const Warren__ShopDef *shop = creature != NULL ? creature->shop : NULL;
    for (size_t i = 0; shop != NULL && i < shop->n_sells; i++) {
        if (shop->sells[i] == item->id) {
            return true;
        }
    }
    return false;
}

static void load_on_creature(program_t *program, const circle_reset_t *reset,
                             const Warren__ItemDef *item)
{
    bearer_t *bearer = program->bearer;
    if (bearer == NULL) {
        skip(program, reset, "object", reset->arguments[0], "has no mob to go to");
        return;
    }
    if (reset->command == 'G' && is_stock(bearer->creature, item)) {
        return;
    }
    Warren__KitDef *kit = new_kit(program, reset, bearer);
    remember(program, reset, (loaded_t){.bearer = bearer, .kit = kit});
    if (kit == NULL) {
        return;
    }
    *APPEND(program->conversion->arena, bearer->spawn->carries, bearer->spawn->n_carries) = kit;
    if (reset->command == 'E' && kit->item == item->id && item->has_slot &&
        !bearer->fills_slot[item->slot]) {
        bearer->fills_slot[item->slot] = true;
        kit->has_equipped = true;
        kit->equipped = true;
    }
}

static void load_object(program_t *program, const circle_reset_t *reset)
{
    int number = reset->arguments[0];
    const Warren__ItemDef *item = conversion_find(program->conversion->items, number);
    if (item == NULL) {
        skip(program, reset, "object", number, "does not exist");
    } else if (reset->command == 'O') {
        load_in_room(program, reset);
    } else if (reset->command == 'P') {
        load_in_container(program, reset);
    } else {
        load_on_creature(program, reset, item);
    }
}

/* Lines for one mob can state different caps. The highest is taken as what its author meant. */
static GHashTable *find_caps(const GPtrArray *zones)
{
    GHashTable *caps = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < zones->len; i++) {
        const circle_zone_t *zone = zones->pdata[i];
        for (size_t j = 0; j < zone->reset_count; j++) {
            const circle_reset_t *reset = &zone->resets[j];
            void *mob = GINT_TO_POINTER(reset->arguments[0]);
            int cap = reset->arguments[1];
            if (reset->command == 'M' && cap > GPOINTER_TO_INT(g_hash_table_lookup(caps, mob))) {
                g_hash_table_insert(caps, mob, GINT_TO_POINTER(cap));
            }
        }
    }
    return caps;
}

static bool take_allowance(program_t *program, int mob_number)
{
    void *mob = GINT_TO_POINTER(mob_number);
    int left = GPOINTER_TO_INT(g_hash_table_lookup(program->allowances, mob));
    g_hash_table_insert(program->allowances, mob, GINT_TO_POINTER(MAX(left - 1, 0)));
    return left > 0;
}

static bearer_t *add_spawn(program_t *program, Warren__RoomDef *room,
                           const Warren__CreatureDef *creature)
{
    arena_t *arena = program->conversion->arena;
    Warren__SpawnDef *spawn = mapping_new_message(arena, &warren__spawn_def__descriptor);
    spawn->creature = creature->id;
    spawn->has_cooldown_millis = true;
    spawn->cooldown_millis = conversion_lifespan_ms(program->zone);
    *APPEND(arena, room->spawns, room->n_spawns) = spawn;
    bearer_t *bearer = arena_alloc(arena, sizeof(*bearer));
    *bearer = (bearer_t){.creature = creature, .spawn = spawn, .things = creature->n_carries};
    return bearer;
}

static void load_creature(program_t *program, const circle_reset_t *reset)
{
    conversion_t *conversion = program->conversion;
    const Warren__CreatureDef *creature =
        conversion_find(conversion->creatures, reset->arguments[0]);
    Warren__RoomDef *room = conversion_find(conversion->rooms, reset->arguments[2]);
    program->bearer = NULL;
    if (creature == NULL) {
        skip(program, reset, "mob", reset->arguments[0], "does not exist");
    } else if (room == NULL) {
        skip(program, reset, "room", reset->arguments[2], "does not exist");
    } else if (room->n_spawns == ROOM_CREATURES_MAX) {
        skip(program, reset, "room", reset->arguments[2], "is full of creatures");
    } else if (take_allowance(program, reset->arguments[0])) {
        program->bearer = add_spawn(program, room, creature);
    } else {
        conversion->omitted[OMITTED_CAPPED_LOADS]++;
        program->bearer = arena_alloc(conversion->arena, sizeof(bearer_t));
    }
}

static void set_door(program_t *program, const circle_reset_t *reset)
{
    static const Warren__DoorStatus states[] = {
        WARREN__DOOR_STATUS__OPEN, WARREN__DOOR_STATUS__CLOSED, WARREN__DOOR_STATUS__LOCKED};
    int room_number = reset->arguments[0];
    int state = reset->arguments[2];
    Warren__ExitDef *exit = conversion_exit(program->conversion, room_number, reset->arguments[1]);
    if (exit == NULL || exit->door == NULL) {
        skip(program, reset, "room", room_number, "has no door to another room in that direction");
    } else if (state < 0 || state >= (int)G_N_ELEMENTS(states)) {
        skip(program, reset, "door state", state, "is not 0, 1 or 2");
    } else {
        exit->door->starts = states[state];
    }
}

static void run_reset(program_t *program, const circle_reset_t *reset)
{
    size_t *omitted = program->conversion->omitted;
    switch (reset->command) {
    case 'O':
    case 'P':
    case 'G':
    case 'E':
        load_object(program, reset);
        break;
    case 'M':
        load_creature(program, reset);
        break;
    case 'D':
        set_door(program, reset);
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
    const GPtrArray *zones = conversion->source->records[CIRCLE_ZONES];
    g_autoptr(GHashTable) allowances = find_caps(zones);
    for (guint i = 0; i < zones->len; i++) {
        program_t program = {conversion, latest, allowances, zones->pdata[i], NULL};
        for (size_t j = 0; j < program.zone->reset_count; j++) {
            run_reset(&program, &program.zone->resets[j]);
        }
    }
    const GPtrArray *rooms = conversion->source->records[CIRCLE_ROOMS];
    for (guint i = 0; i < rooms->len; i++) {
        const circle_record_t *room = rooms->pdata[i];
        conversion_join_spawns(conversion, conversion_find(conversion->rooms, room->number));
    }
}
