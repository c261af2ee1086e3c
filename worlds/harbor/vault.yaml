# A puzzle under the Smugglers' Cave. Old Marrow has the key to the chest, the chest has the crank,
# and the crank turns the capstan. Then one lever raises the portcullis, and the lever behind that
# opens a door on another shard.
items:
  - {id: vault-key, name: a black iron key, description: It is as long as your hand.}
  - {id: crank, name: an oak crank, description: Its square end would fit a capstan.}
  - id: cordial
    name: a bottle of smugglers' cordial
    keywords: [potion]
    description: The label says USE IN CASE OF WOUNDS, OR WEATHER.
    stackable: true
    value: 15
    effects:
      - text: It tastes of cloves and lamp oil.
      - heal: 3d6+6

loot_tables:
  - {id: marrows-key, entries: [{item: vault-key}]}
  - id: vault-chest
    mode: roll_each
    entries:
      - {item: crank}
      - {item: cordial, min: 1, max: 2}
  - id: vault-hoard
    mode: roll_each
    entries:
      - {item: penny, min: 80, max: 160}
      - {item: pearl, chance: 50}

creatures:
  - id: marrow
    name: Old Marrow
    art: {shape: sailor, colour: "#55689a", accent: "#d5d2d0"}
    keywords: [smuggler, man]
    description: He retired from smuggling when he could no longer find the sea in the dark.
    in_room: Old Marrow sits on a keg, hoping that you will TALK TO him.
    npc: true
    protected: true
    dialogue: marrow

dialogues:
  - id: marrow
    text: Come for the hoard, have you? They all have.
    choices:
      - {text: How does this place work?, next: marrow-explains}
      - text: Could I have the key to that chest?
        when: {none: [{carries: vault-key}]}
        effects: [{grant_loot: marrows-key}]
        next: marrow-gives
      - {text: Just looking.}
  - id: marrow-explains
    text: Crank's in the chest. Capstan wants the crank. Levers want the capstan. I want my tea.
    choices:
      - {text: I had another question., next: marrow}
      - {text: Thank you.}
  - {id: marrow-gives, text: Take it. I had them made by the gross.}

objects:
  - id: vault-sign
    name: a tarred sign
    glyph: S
    description: |
      FIRST THE CAPSTAN, THEN THE RED, AND THE GREEN ONE LAST.
      WALK TO a thing, and USE it.
    max_uses: -1
    effects:
      - text: FIRST THE CAPSTAN, THEN THE RED, AND THE GREEN ONE LAST.
  - id: vault-fountain
    name: a stone fountain
    glyph: F
    keywords: [spring, water]
    description: Sweet water, in a place where everything else is salt.
    blocks_movement: true
    max_uses: -1
    effects:
      - text: The water is cold enough to make your teeth ring.
      - heal: 2d6+3
  - id: vault-chest
    name: a black chest
    art: {colour: "#54495a"}
    glyph: C
    blocks_movement: true
    starts_locked: true
    key: vault-key
    resets: true
    effects: [{grant_loot: vault-chest}]
  - id: vault-capstan
    name: a capstan
    glyph: O
    description: It has a square hole, and no crank.
    blocks_movement: true
    max_uses: -1
    effects:
      - {when: {none: [{carries: crank}]}, text: It will not turn without a crank.}
      - {when: {carries: crank}, text: 'You wind it up, and chains tighten behind the walls.'}
      - {when: {carries: crank}, set_bool: {key: wound, scope: room}}
  - id: vault-red-lever
    name: a red lever
    glyph: R
    max_uses: -1
    effects:
      - {when: {none: [{variable: wound, scope: room}]}, text: It flops over. Its chain is slack.}
      - {when: {variable: wound, scope: room}, unlock: vault-portcullis}
      - when: {variable: wound, scope: room}
        set_status: {target: vault-portcullis, status: opened}
      - {when: {variable: wound, scope: room}, set_bool: {key: wound, value: false, scope: room}}
  - id: vault-portcullis
    name: a portcullis
    glyph: P
    keywords: [gate]
    description: It has no keyhole. A chain runs from it towards the red lever.
    blocks_movement: true
    starts_locked: true
    max_uses: -1
    resets: true
  - id: vault-green-lever
    name: a green lever
    glyph: G
    max_uses: -1
    effects:
      - set_door: {room: hoard, direction: west, status: open}
      - text: Far off to the east, something heavy slides aside.
      - signal: hoard.opened
  - {id: vault-torch, name: a torch, on_wall: true}
  - id: vault-hoard
    name: a heap of contraband
    keywords: [hoard]
    resets: true
    effects:
      - grant_loot: vault-hoard
      - set_text: {key: quest.vault, value: done, scope: player}

rooms:
  - id: vault
    zone: shore
    name: The Smugglers' Vault
    art: {shape: stone}
    description: |
      Somebody with a great deal of time has squared off the walls and filled them with
      ironmongery. A tunnel runs east, and a ladder leads up to the cave.
    flags: [safe]
    reset_every: 20m
    exits:
      - {direction: up, to: cave}
      - {direction: east, to: vault-tunnel}
    spawns:
      - {id: old-marrow, creature: marrow, at: [2, 0]}
    floor: |
      00000x00
      00000000
      00000x00
      00000xxx
    entry: [0, 0]
    objects:
      - {id: vault-sign, template: vault-sign, at: [1, 0]}
      - {id: vault-fountain, template: vault-fountain, at: [0, 3]}
      - {id: vault-chest, template: vault-chest, at: [3, 0]}
      - {id: vault-capstan, template: vault-capstan, at: [2, 3]}
      - {id: vault-red-lever, template: vault-red-lever, at: [4, 3]}
      - {id: vault-portcullis, template: vault-portcullis, at: [5, 1], facing: east}
      - {id: vault-green-lever, template: vault-green-lever, at: [7, 0]}
      - {template: vault-torch}
      - {template: vault-torch}
      - {template: vault-torch}

  - id: vault-tunnel
    zone: wreck
    name: A Dripping Tunnel
    description: It runs out under the mudflats, and ends at a slab with no handle. The vault is west.
    flags: [safe]
    exits:
      - {direction: west, to: vault}
      - {direction: east, to: hoard, door: {name: the slab, starts: locked}}

  - id: hoard
    zone: wreck
    name: The Hoard
    environment: indoors
    description: Forty years of unpaid duty, stacked to the roof. A chute leads down and out.
    flags: [safe]
    reset_every: 20m
    exits:
      - {direction: west, to: vault-tunnel}
      - {direction: down, to: mudflats} # For when a reset has shut the slab.
    objects:
      - {id: vault-hoard, template: vault-hoard}
