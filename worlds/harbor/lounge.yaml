# The lounge has one of each basic kind of furniture. docs/furniture.md explains them.
objects:
  - {id: lounge-armchair, name: a cane armchair, keywords: [chair], surface: sit,
     art: {colour: "#d2a566", accent: "#f0e2c0"}}
  - {id: lounge-sofa, name: a striped sofa, surface: sit, size: [2, 1],
     art: {colour: "#c9564f", accent: "#f6e7cb"}}
  - {id: lounge-daybed, name: a daybed, keywords: [bed], surface: lay, size: [1, 2]}
  - {id: lounge-table, name: a card table, blocks_movement: true, glyph: T,
     art: {colour: "#7a4f32", accent: "#3f8f62"}}
  - {id: lounge-rail, name: a brass rail, blocks_movement: true, supports: false}
  - id: lounge-die
    name: an ivory die
    keywords: [dice]
    description: Stand next to it and ROLL it.
    behavior: dice
    height: 0.5
    blocks_movement: true
    glyph: d
  - id: lounge-wooden-die
    name: a wooden die
    keywords: [dice]
    description: It goes round and round. ROLL it as it passes.
    behavior: dice
    height: 0.5
    blocks_movement: true
    glyph: d
  - {id: lounge-lamp, name: a standard lamp, modes: 2, blocks_movement: true, glyph: i}
  - id: lounge-gate
    name: a rope gate
    description: It keeps the snug to those who can work a hook. OPEN it.
    behavior: gate
    glyph: G
  - id: lounge-turnstile
    name: a turnstile
    description: It lets you out of the snug, and never in. USE it from the north.
    behavior: one_way_gate
    glyph: X
  - id: lounge-plate
    name: a pressure plate
    description: One tile stands a little proud of the rest.
    behavior: pressure_plate
    glyph: o
    effects:
      - text: Somewhere under the floor, a music box plays four bars of a hornpipe.
  - id: lounge-podium
    name: a podium
    description: It winds up and down, whoever is on it. USE it.
    behavior: multi_height
    glyph: n
    heights: [0.25, 0.75, 1.25]
  - id: lounge-rocket
    name: a signal rocket
    keywords: [firework]
    description: The roof has a hatch for it. USE it.
    behavior: firework
    glyph: A
    blocks_movement: true
    supports: false
    recharge: 10s
  - id: lounge-helper
    name: a stack helper
    description: A tile that hovers wherever it is told to. Try HEIGHT HELPER 150.
    behavior: stack_helper
    glyph: _
  - id: lounge-roller
    name: a roller
    description: It carries whatever stands still on it. ROLLERS tells how fast.
    behavior: roller
  - {id: lounge-rug, name: a faded rug, size: [3, 2], art: {colour: "#4f78a8"}}
  - {id: lounge-clock, name: a station clock, on_wall: true}

rooms:
  - id: lounge
    zone: waterfront
    name: The Lounge
    art: {shape: planks, colour: "#c99a62", accent: "#6fa79b"}
    description: |
      Cane furniture and potted palms, around a ring of rollers that once brought the tea.
      WALK 3 2 to ride it. Behind a brass rail is the snug. Nobody minds what you MOVE or USE
      here. The pavilion is east.
    flags: [safe, sandbox]
    exits:
      - {direction: east, to: pavilion}
    floor: |
      0000000000
      0000000000
      0000000000
      0000000000
      0000000000
      0000000000
      0000000000
    entry: [9, 4]
    objects:
      # The ring.
      - {template: lounge-roller, at: [3, 2], facing: east}
      - {template: lounge-roller, at: [4, 2], facing: east}
      - {template: lounge-roller, at: [5, 2], facing: south}
      - {template: lounge-roller, at: [5, 3], facing: south}
      - {template: lounge-roller, at: [5, 4], facing: west}
      - {template: lounge-roller, at: [4, 4], facing: west}
      - {template: lounge-roller, at: [3, 4], facing: north}
      - {template: lounge-roller, at: [3, 3], facing: north}
      - {template: lounge-wooden-die, at: [5, 4]}
      # The card table.
      - {template: lounge-table, at: [8, 1]}
      - {template: lounge-die, at: [8, 1]}
      - {template: lounge-armchair, at: [7, 1], facing: east}
      - {template: lounge-armchair, at: [9, 1], facing: west}
      - {template: lounge-sofa, at: [4, 0], facing: south}
      - {template: lounge-lamp, at: [6, 0]}
      # The snug.
      - {template: lounge-daybed, at: [0, 0], facing: south}
      - {template: lounge-rail, at: [2, 0], facing: east}
      - {template: lounge-gate, at: [2, 1], facing: east}
      - {template: lounge-rail, at: [2, 2], facing: east}
      - {template: lounge-rail, at: [2, 3], facing: east}
      - {template: lounge-turnstile, at: [1, 3], facing: north}
      - {template: lounge-rail, at: [0, 3]}
      # Along the south wall.
      - {template: lounge-rocket, at: [0, 6]}
      - {template: lounge-podium, at: [3, 6]}
      - {template: lounge-helper, at: [5, 6]}
      - {template: lounge-plate, at: [7, 6]}
      # For the look of it.
      - {template: lounge-rug, at: [7, 2]}
      - {template: palm, at: [3, 0]}
      - {template: palm, at: [9, 0]}
      - {template: palm, at: [0, 4]}
      - {template: poster}
      - {template: lounge-clock}
      - {template: seascape}
