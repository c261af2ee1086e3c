# These are templates. A room's `loot` and `spawns` make the copies that players meet.
items:
  - id: acorn
    name: an acorn # Players can call it by any word of its name,
    keywords: [acorns, nut] # or by these.
    description: It has great plans.
    stackable: true # Several make one heap.

creatures:
  - id: boar
    name: a young boar
    art: {shape: boar, colour: "#a9794f"} # How the browser draws it. Without this, it goes by the name.
    description: It would rather be left alone, but you can ATTACK it.
    in_room: A young boar is rooting in the grass.
    hp: 2d4+4 # Dice, thrown for each boar.
    damage: 1-2
