#include "tests/simulator/sim.h"

/* Each bot has a purse of its own kind of coin, which nobody else touches. So the coins that are
 * gone count exactly the times that its `junk` has been applied. */
static const char WORLD[] =
    "world: {start: hub}\n"
    "zones: [{id: a, shard: 0}, {id: b, shard: 1}, {id: c, shard: 2}]\n"
    "items:\n"
    "- {id: ruby}\n"
    "- {id: bag, capacity: 3}\n"
    "- {id: pebble, stackable: true}\n"
    "- {id: coin0, stackable: true}\n"
    "- {id: coin1, stackable: true}\n"
    "- {id: coin2, stackable: true}\n"
    "- {id: coin3, stackable: true}\n"
    "- {id: coin4, stackable: true}\n"
    "- {id: coin5, stackable: true}\n"
    "rooms:\n"
    "- id: hub\n"
    "  zone: a\n"
    "  reset_every: never\n"
    "  exits: [{direction: north, to: field}, {direction: east, to: cave},\n"
    "          {direction: up, to: loft}]\n"
    "  loot:\n"
    "  - {item: ruby, quantity: 2}\n"
    "  - {item: bag, quantity: 2}\n"
    "  - {item: coin0, quantity: 100000}\n"
    "  - {item: coin1, quantity: 100000}\n"
    "  - {item: coin2, quantity: 100000}\n"
    "  - {item: coin3, quantity: 100000}\n"
    "  - {item: coin4, quantity: 100000}\n"
    "  - {item: coin5, quantity: 100000}\n"
    "- id: loft\n"
    "  zone: a\n"
    "  capacity: 1\n"
    "  exits: [{direction: down, to: hub}, {direction: north, to: field}]\n"
    "- id: field\n"
    "  zone: b\n"
    "  reset_every: 8s\n"
    "  exits: [{direction: south, to: hub}, {direction: east, to: cave}]\n"
    "  loot: [{id: sack, item: bag}, {item: pebble, quantity: 5, inside: sack}]\n"
    "- id: cave\n"
    "  zone: c\n"
    "  reset_every: 5s\n"
    "  exits: [{direction: west, to: hub}, {direction: north, to: field},\n"
    "          {direction: down, to: pit}]\n"
    "  loot: [{item: pebble, quantity: 9}, {item: ruby}]\n"
    "- id: pit\n"
    "  zone: b\n"
    "  capacity: 2\n"
    "  exits: [{direction: up, to: cave}, {direction: west, to: loft}]\n";

world_t *simulate_world(void)
{
    g_autoptr(scratch_t) scratch = scratch_new();
    g_autoptr(GError) error = NULL;
    world_t *world = world_load(scratch_write(scratch, "world.yaml", WORLD), &error);
    g_assert_no_error(error);
    return world;
}
