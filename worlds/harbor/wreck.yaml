# The wreck is on another shard than the mudflats, so its crew chase players across shards.
rooms:
  - id: wreck-deck
    zone: wreck
    name: The Deck of the Second Chance
    description: |
      The deck slopes like a roof. Wreckers have moved in, and have hung their washing from
      the stump of the mast. A ladder goes down. The mud is north, and the cabin south.
    exits:
      - {direction: north, to: mudflats}
      - {direction: down, to: wreck-hold}
      - direction: south
        to: wreck-cabin
        door: {name: the cabin door, starts: locked, key: cabin-key}
    spawns:
      - id: bosun
        creature: bosun
        cooldown: 1m
        carries: [{item: cabin-key}]
      - {id: lookout, creature: lookout, cooldown: 1m}

  - id: wreck-hold
    zone: wreck
    name: The Hold
    environment: indoors
    description: |
      Daylight comes in between the ribs. The crew have a card game going on a cask, and
      will all get up together if it is disturbed. The ladder goes up.
    exits:
      - {direction: up, to: wreck-deck}
    spawns:
      - {id: deckhands, creature: deckhand, max_alive: 2, at_once: 2}
      - {id: surgeon, creature: surgeon}
      - {id: netter, creature: netter}

  - id: wreck-cabin
    zone: wreck
    name: The Great Cabin
    environment: indoors
    description: |
      The stern windows look straight down into the mud. A lamp swings from what is now the
      ceiling. Bring friends. The deck is north, and one could drop out of a window.
    exits:
      - {direction: north, to: wreck-deck}
      - {direction: out, to: mudflats, keywords: [window]} # For when a reset has locked the door.
    spawns:
      - {id: captain, creature: captain, cooldown: 10m}
    loot:
      - {id: strongbox, item: strongbox}
      - {id: hoard, table: plunder, quantity: 2, inside: strongbox}
