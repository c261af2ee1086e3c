#include "tests/actors/parlour.h"

#include "tests/support/pit.h"
#include "tests/support/suite.h"

enum {
    GLANCE_MS = 50,
    PATIENCE_MS = 30000,
};

#define PARLOUR_WORLD                                                                       \
    "world: {start: parlour, seed: 7}\n"                                                    \
    "rules: {players: {carries: [{item: coin}]}, furniture: {%s}}\n"                        \
    "zones: [{id: up, shard: 0}, {id: down, shard: 1}]\n"                                   \
    "items: [{id: coin, name: a coin}]\n"                                                   \
    "objects:\n"                                                                            \
    "- {id: lamp, name: a lamp, modes: 2}\n"                                                \
    "- {id: fan, name: a fan, behavior: toggle, modes: 3}\n"                                \
    "- {id: gate, name: a gate, behavior: gate}\n"                                          \
    "- {id: stile, name: a stile, behavior: one_way_gate}\n"                                \
    "- {id: die, name: a die, behavior: dice, height: 0.25}\n"                              \
    "- {id: plate, name: a plate, behavior: pressure_plate}\n"                              \
    "- {id: trap, name: a trap, behavior: pressure_plate, effects: [{text: Darts fly.}]}\n" \
    "- {id: snare, name: a snare, behavior: pressure_plate, max_uses: 1,\n"                 \
    "   effects: [{text: A net falls.}]}\n"                                                 \
    "- {id: dais, name: a dais, behavior: multi_height, heights: [0.5, 3]}\n"               \
    "- {id: rocket, name: a rocket, behavior: firework}\n"                                  \
    "- {id: flare, name: a flare, behavior: firework, recharge: 20s}\n"                     \
    "- {id: helper, name: a helper, behavior: stack_helper}\n"                              \
    "- {id: roller, name: a roller, behavior: roller}\n"                                    \
    "- {id: tall, name: a tall roller, behavior: roller, height: 1}\n"                      \
    "- {id: box, name: a box, height: 0.5, blocks_movement: true}\n"                        \
    "- {id: plank, name: a plank, height: 0.25, size: [2, 1]}\n"                            \
    "- {id: chair, name: a chair, surface: sit, height: 0.5}\n"                             \
    "- {id: step, name: a step, height: 1}\n"                                               \
    "rooms:\n"                                                                              \
    "- {id: parlour, zone: up, exits: [{direction: down, to: cellar}], entry: [0, 0],\n"    \
    "   floor: \"%s\", objects: [%s], %s}\n"                                                \
    "- {id: cellar, zone: down, flags: [sandbox], exits: [{direction: up, to: parlour}],\n" \
    "   objects: [%s]}\n"

static const char FLOOR[] = "00000000\\n00000000\\n00000000\\n00000000\\n00000000";

static const char *or_else(const char *text, const char *otherwise)
{
    return text != NULL ? text : otherwise;
}

char *parlour_world(parlour_plan_t plan)
{
    return g_strdup_printf(PARLOUR_WORLD, or_else(plan.furniture_rules, ""),
                           or_else(plan.floor, FLOOR), or_else(plan.objects, ""),
                           or_else(plan.room, "flags: [sandbox]"),
                           or_else(plan.cellar_objects, ""));
}

static void note_places(parlour_t *parlour, const Warren__RoomView *view)
{
    g_hash_table_remove_all(parlour->places);
    for (size_t i = 0; i < view->n_things; i++) {
        const Warren__Thing *thing = view->things[i];
        const char *name = thing->object != NULL ? thing->object->tag : NULL;
        if (thing->at != NULL) {
            g_hash_table_insert(
                parlour->places, g_strdup(or_else(name, thing->id)),
                g_strdup_printf("%d,%d,%d", thing->at->x, thing->at->y, thing->at->z));
        }
    }
}

static fate_t overhear(const Warren__Envelope *envelope, void *context)
{
    parlour_t *parlour = context;
    if (envelope->body_case != WARREN__ENVELOPE__BODY_DELIVERY) {
        return FATE_DELIVER;
    }
    const Warren__Delivery *delivery = envelope->delivery;
    if (delivery->reply != NULL && delivery->reply->body_case == WARREN__REPLY__BODY_ROOM) {
        note_places(parlour, delivery->reply->room);
    }
    for (size_t i = 0; i < delivery->n_events; i++) {
        if (delivery->events[i]->body_case == WARREN__EVENT__BODY_MOTION) {
            parlour->motions++;
            parlour->last_moves = delivery->events[i]->motion->n_moves;
        }
    }
    return FATE_DELIVER;
}

parlour_t *parlour_new(parlour_plan_t plan)
{
    g_autofree char *world = parlour_world(plan);
    parlour_t *parlour = g_new0(parlour_t, 1);
    parlour->places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    parlour->stage = stage_new(world);
    stage_filter(parlour->stage, overhear, parlour);
    parlour->ada = puppet_create(parlour->stage, "Ada");
    return parlour;
}

void parlour_free(parlour_t *parlour)
{
    stage_free(parlour->stage);
    g_hash_table_unref(parlour->places);
    g_free(parlour);
}

void parlour_crash(parlour_t *parlour, const char *world)
{
    stage_crash(parlour->stage, world);
    stage_filter(parlour->stage, overhear, parlour);
    parlour->ada = puppet_connect(parlour->stage, "Ada");
}

const char *parlour_place(parlour_t *parlour, const char *name)
{
    const char *view = puppet_do(parlour->ada, "look");
    const char *place = g_hash_table_lookup(parlour->places, name);
    cr_assert_not_null(place, "no %s in:\n%s", name, view);
    return place;
}

const char *parlour_walk(puppet_t *player, int x, int y)
{
    const char *reply = puppet_do(player, "walk %d %d", x, y);
    cr_assert_eq(player->code, WARREN__CODE__OK, "%s", reply);
    g_autofree char *end = g_strdup_printf(" %d,%d.", x, y);
    return pit_await(player, end);
}

void parlour_await_motion(parlour_t *parlour)
{
    unsigned before = parlour->motions;
    for (int ms = 0; parlour->motions == before && ms < PATIENCE_MS; ms += GLANCE_MS) {
        stage_advance(parlour->stage, GLANCE_MS);
    }
    cr_assert_gt(parlour->motions, before, "nothing moved");
}
