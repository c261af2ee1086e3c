# Players' own rooms, and a shop to furnish them from.
rooms:
  - id: lodgings
    zone: waterfront
    name: The Lodgings
    environment: indoors
    description: |
      A long passage behind the pavilion, with more doors than the building has room for. A card
      on the wall says: BUILD for a room of your own, HOME to go to it, ROOMS ALL and VISIT to
      call on the neighbours. The joiner will LIST furniture, which you can BUY and then PLACE.
    flags: [safe]
    exits:
      - {direction: out, to: pavilion}
    spawns:
      - {id: joiner, creature: joiner}

room_templates:
  - id: garret
    name: A Garret
    art: {shape: planks, accent: "#d9b98f"}
    description: |
      Bare boards under a sloping roof, and one window full of masts. You can PLACE, MOVE, ROTATE
      and PICKUP furniture, RENAME and DESCRIBE the room, and share it with RIGHTS ADD.
    exits:
      - {direction: out, to: lodgings}
    floor: |
      00000
      00000
      00000
      00000
    entry: [0, 0]
    objects:
      - {template: tea-chest, at: [4, 0]}

  - id: sail-loft
    name: A Sail Loft
    art: {shape: planks, colour: "#a87c50", accent: "#8fa6bd"}
    description: |
      A wide room that still smells of tar, with a low stage at one end. You can PLACE, MOVE,
      ROTATE and PICKUP furniture, RENAME and DESCRIBE the room, and share it with RIGHTS ADD.
    exits:
      - {direction: out, to: lodgings}
    floor: |
      00000011
      00000011
      00000011
      00000011
      000000xx
      000000xx
    entry: [0, 2]

creatures:
  - id: joiner
    name: the joiner
    in_room: The joiner is at a bench by the door, ankle deep in shavings.
    shop:
      sells: [rag-rug, potted-fern, deal-stool, deal-table, box-bed, tea-chest, seascape]
      buys: [furniture]
      hours: [always]

objects:
  - {id: rag-rug, name: a rag rug, value: 3, tags: [furniture], size: [2, 2]}
  - id: potted-fern
    name: a potted fern
    value: 2
    tags: [furniture]
    blocks_movement: true
    supports: false
  - {id: deal-stool, name: a deal stool, keywords: [seat], value: 4, tags: [furniture], surface: sit}
  - id: deal-table
    name: a deal table
    value: 8
    tags: [furniture]
    size: [2, 1]
    blocks_movement: true
  - {id: box-bed, name: a box bed, value: 12, tags: [furniture], size: [1, 2], surface: lay}
  - id: tea-chest
    name: a tea chest
    description: What you keep in it, only you can take out.
    value: 1
    capacity: 20
    blocks_movement: true
  - {id: seascape, name: a damp seascape, keywords: [picture], value: 5, tags: [furniture], on_wall: true}
