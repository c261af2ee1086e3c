# Teleport pads. The pavilion's booth, in pavilion.yaml, leads here from another shard.
objects:
  - id: brass-booth
    name: a brass booth
    keywords: [pad, teleport]
    description: A sentry box with a great many valves. USE it, and it does the rest.
    behavior: teleport
  - id: compass-tile
    name: a compass tile
    description: Its needle points at its twin. Step on it, and so do you.
    behavior: teleport_tile
  - {id: signal-flag, name: a signal flag, on_wall: true, art: {colour: "#4a90e2"}}

rooms:
  - id: signal-hut
    zone: town
    name: The Signal Hut
    art: {shape: planks, colour: "#a98358", accent: "#b9c7d6"}
    description: |
      The coastguard gave up flags when the brass booth was put in; USE BOOTH to go down to
      the pavilion. A trench divides the floor, and a compass tile lies on each side of it.
      The headland is out of the door.
    flags: [safe]
    exits:
      - {direction: out, to: headland}
    floor: |
      000x00
      000x00
      000x00
    entry: [0, 2]
    objects:
      - {id: hut-booth, template: brass-booth, at: [0, 0], facing: south, pair: pavilion-booth}
      - {id: hut-west-tile, template: compass-tile, at: [2, 0], facing: south, pair: hut-east-tile}
      - {id: hut-east-tile, template: compass-tile, at: [5, 0], facing: south}
      - {template: signal-flag}
