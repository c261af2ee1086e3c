#include "tests/support/isle.h"

#include "tests/support/suite.h"

const char ISLE[] =
    "world: {name: Isle, start: hall}\n"
    "zones: [{id: house, shard: 0}, {id: below, shard: 1}]\n"
    "items:\n"
    "- {id: ruby, name: a red ruby, keywords: [gem], description: It glows.}\n"
    "- {id: key, name: an iron key}\n"
    "- {id: coin, name: a gold coin, stackable: true}\n"
    "- {id: pouch, name: a pouch, capacity: 2}\n"
    "- {id: sack, name: a sack, capacity: 50}\n"
    "- {id: anvil, name: an anvil, fixed: true}\n"
    "rooms:\n"
    "- id: hall\n"
    "  zone: house\n"
    "  name: The Hall\n"
    "  details: [{keywords: [banner], description: A faded stag.}]\n"
    "  exits:\n"
    "  - {direction: down, to: cave, description: It is dark.}\n"
    "  - {direction: east, to: yard}\n"
    "  - {direction: up, to: attic}\n"
    "  - {direction: north, description: A wall.}\n"
    "  loot:\n"
    "  - {item: ruby}\n"
    "  - {item: coin, quantity: 10}\n"
    "  - {item: pouch}\n"
    "  - {item: sack}\n"
    "  - {item: anvil}\n"
    "- id: yard\n"
    "  zone: house\n"
    "  name: The Yard\n"
    "  reset_every: 1m\n"
    "  exits: [{direction: west, to: hall}, {direction: east, to: yard}]\n"
    "  loot:\n"
    "  - {item: key, quantity: 2}\n"
    "  - {id: bag, item: sack}\n"
    "  - {item: coin, quantity: 5, inside: bag}\n"
    "- {id: attic, zone: house, name: The Attic, capacity: 1, exits: [{direction: down, to: "
    "hall}]}\n"
    "- id: cave\n"
    "  zone: below\n"
    "  name: The Cave\n"
    "  exits: [{direction: up, to: hall}, {direction: east, to: pit}]\n"
    "- {id: pit, zone: below, name: The Pit, capacity: 2, exits: [{direction: west, to: cave}]}\n";

char *isle_with(const char *old, const char *replacement)
{
    GString *world = g_string_new(ISLE);
    cr_assert_eq(g_string_replace(world, old, replacement, 1), 1);
    return g_string_free(world, false);
}
