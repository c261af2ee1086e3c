# A room needs only an id. An exit goes one way, so each room has its own way back.
rooms:
  - id: green
    zone: village
    name: The Village Green
    description: |
      Geese patrol the grass around an old well, where people WISH for things. The mill
      is east, and a path leads north into the woods.
    exits:
      - {direction: east, to: mill}
      - {direction: north, to: path}
    details: # What players can LOOK at, though it is not a thing of its own.
      - {keywords: [well], description: Something glints a long way down.}
    script: well.lua # Rules of your own, in Lua.

  - id: mill
    zone: village
    name: The Mill
    description: Flour lies on everything, like a mild winter. The green is west.
    exits:
      - {direction: west, to: green}

  - id: path
    zone: woods
    name: A Woodland Path
    description: Oaks lean over the path, which runs from the green north to a clearing.
    exits:
      - {direction: south, to: green}
      - {direction: north, to: clearing}
    loot: # What lies here. It is topped up whenever the zone resets.
      - {item: acorn, quantity: 3}

  - id: clearing
    zone: woods
    name: The Clearing
    description: The grass has been thoroughly dug over by somebody's nose. The path is south.
    exits:
      - {direction: south, to: path}
    spawns: # Who lives here. One that is killed comes back after the cooldown.
      - {creature: boar, cooldown: 1m}
