rooms:
  - id: sands
    zone: shore
    name: The Ribbed Sands
    description: |
      The tide has gone out and left its fingerprints everywhere. Steps lead up to the
      quay. Rocks lie to the west, and eastward the cliff has a dark crack in it.
      To the south, a line of stakes leads out over the mud.
    exits:
      - {direction: up, to: quay}
      - {direction: west, to: rock-pools}
      - {direction: east, to: cave-mouth}
      - {direction: south, to: mudflats}
    loot:
      - {item: shell, quantity: 7}
      - {id: tideline, table: flotsam, cooldown: 3m}

  - id: mudflats
    zone: shore
    name: The Mudflats
    description: |
      The mud ticks and sighs, and things beneath it listen for voices. A wreck lies on her
      side to the south, with a light where no light should be. The sands are north.
    exits:
      - {direction: north, to: sands}
      - {direction: south, to: wreck-deck}
    encounters:
      table: mud-life
      chances: {entry: 70, movement: 20, time: 40, noise: 50}
      cooldown: 1m

  - id: rock-pools
    zone: shore
    name: The Rock Pools
    description: |
      Each pool holds one piece of the sky and one suspicious crab. A sheep track climbs
      northeast to the headland. The sands are east.
    exits:
      - {direction: east, to: sands}
      - {direction: northeast, to: headland}
    details:
      - {keywords: [crab, pool, pools], description: It raises both claws and backs under a stone.}

  - id: cave-mouth
    zone: shore
    name: The Cave Mouth
    description: |
      Water drips from the arch and ticks on the shingle. A groove in the rock shows where
      heavy things have often been dragged in. The sands stretch away west.
    exits:
      - {direction: west, to: sands}
      - {direction: in, to: cave}

  - id: cave
    zone: shore
    name: The Smugglers' Cave
    description: |
      It is dry in here, and surprisingly tidy. Candle stubs stand along a ledge. Daylight
      shows the way out, a low passage climbs northwest, and a ladder leads down.
    flags: [no_pursuit]
    reset_every: 1h
    exits:
      - {direction: out, to: cave-mouth}
      - {direction: northwest, to: passage}
      - {direction: down, to: vault}
    loot:
      - {id: chest, item: sea-chest}
      - {item: penny, quantity: 250, inside: chest}
      - {id: tin, item: tin, inside: chest}
      - {item: pearl, inside: tin}

  - id: passage
    zone: shore
    name: A Low Passage
    description: |
      The roof has been polished smooth by generations of hats. It smells of seaweed to
      the southeast and of beer to the northwest.
    exits:
      - {direction: southeast, to: cave}
      - {direction: northwest, to: cellar}
