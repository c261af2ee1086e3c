# Rooms with floors. The lounge, the vault and the arenas are in files of their own.
objects:
  - {id: palm, name: a potted palm, blocks_movement: true, supports: false}
  - {id: pavilion-bench, name: a white bench, surface: sit, size: [2, 1]}
  - {id: pavilion-statue, name: a statue of Fair Weather, blocks_movement: true, supports: false}
  - id: poster
    name: a railway poster
    description: COME TO SUNNY HARBOR. The artist has never been.
    art: {image: art/poster.png}
    on_wall: true

rooms:
  - id: pavilion
    zone: waterfront
    name: The Pavilion
    art: {shape: tiles}
    description: |
      A glass hall on iron legs, built for summers that the town has yet to have. The floor
      is tiled, so you can WALK X Y across it, or WALK TO a thing; MAP shows where all stands.
      The pier is north, and the lounge west. Games are played upstairs.
      A gallery of keepsakes is east.
    flags: [safe]
    exits:
      - {direction: north, to: pier}
      - {direction: east, to: gallery}
      - {direction: west, to: lounge}
      - {direction: up, to: games_gallery}
      - {direction: in, to: lodgings}
    floor: |
      0000000
      0000000
      0000000
      0000011
      0000011
    entry: [3, 0]
    objects:
      - {id: pavilion-booth, template: brass-booth, at: [6, 0], facing: west}
      - {template: pavilion-bench, at: [0, 1], facing: east}
      - {template: palm, at: [0, 0]}
      - {template: palm, at: [0, 4]}
      - {template: pavilion-statue, at: [6, 4]}
      - {template: poster}
