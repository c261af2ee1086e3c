# The quay's scenery. docs/art.md lists the shapes.
objects:
  - id: quay-notice
    name: a notice
    keywords: [post]
    description: |
      VISITORS are welcome to GET what they find, PUT it IN a bag, or GIVE it TO a
      friend. The chandlery (north, then OPEN WEST) will LIST, BUY and SELL. WIELD and
      WEAR what you buy before you ATTACK the rats under the Gannet, and know how to
      DISENGAGE before you go south across the mud to the wreck. The keeper of the
      lighthouse (east, and east again) has paid work for any who TALK TO her. BONES is
      played at the Gannet (north, then east), for small stakes only. Anyone who is lost
      should ask for HELP. By order of the Harbormaster, who keeps regular TIME.
    blocks_movement: true
    glyph: "!"
  - id: quay-cottage
    name: a cottage
    description: The curtains are open, so that you can see how snug it is.
    art: {colour: "#f1dfb8", accent: "#c4604a"}
    size: [2, 2]
    height: 2
    blocks_movement: true
  - id: quay-warehouse
    name: a warehouse
    description: It is full of salt, in case the sea should run short.
    art: {shape: house, colour: "#7fa9b8", accent: "#56607c"}
    size: [3, 2]
    height: 3
    blocks_movement: true
  - id: quay-dinghy
    name: a dinghy
    description: It has been hauled out for painting, and for some years.
    size: [1, 2]
    height: 0.5
    blocks_movement: true
  - {id: quay-lamp, name: a lamppost, blocks_movement: true, supports: false, glyph: i}
  - {id: quay-bench, name: a bench, surface: sit, size: [2, 1]}
  - {id: quay-bollard, name: a bollard, blocks_movement: true, height: 0.75}
  - {id: quay-crate, name: a fish crate, blocks_movement: true, height: 0.75}
  - {id: quay-cask, name: a herring cask, blocks_movement: true}

rooms:
  - id: quay
    zone: waterfront
    name: The Quay
    description: |
      Fishing boats lean on the mud with their ropes slack, waiting for the sea to come
      back. Chandler Street climbs north into the town, and weedy steps go down to the
      sand. The pier runs east; the net loft is west. A notice is nailed to a post.
    flags: [safe]
    exits:
      - {direction: north, to: chandler-street, description: Lit windows climb the hill.}
      - {direction: east, to: pier}
      - {direction: west, to: net-loft}
      - {direction: down, to: sands, keywords: [steps], description: The steps look slippery.}
      - {direction: south, description: The ferry is already a small light on the water.}
    details:
      - {keywords: [boats], description: 'The Patience, the Second Thoughts and the Patience II.'}
    art: {shape: wharf}
    floor: |
      111111111
      111111111
      111111111
      111111111
      111111111
      111111111
      111111111
      xx0000xxx
      xx0000xxx
    entry: [4, 4]
    objects:
      - {template: quay-warehouse, at: [0, 0], facing: south}
      - {template: quay-cottage, at: [5, 0], facing: south}
      - {template: quay-notice, at: [4, 2], facing: south}
      - {template: quay-bench, at: [2, 3], facing: south}
      - {template: quay-lamp, at: [1, 6]}
      - {template: quay-lamp, at: [8, 2]}
      - {template: quay-crate, at: [7, 0]}
      - {template: quay-crate, at: [7, 0]}
      - {template: quay-cask, at: [0, 2]}
      - {template: quay-bollard, at: [6, 4]}
      - {template: quay-bollard, at: [8, 6]}
      - {template: quay-dinghy, at: [2, 8], facing: east}
    loot: # All within reach of the entry.
      - {id: satchel, item: satchel, at: [5, 4]}
      - {id: tin, item: tin, inside: satchel}
      - {item: biscuit, quantity: 3, inside: tin}
      - {item: penny, quantity: 12, at: [4, 5]}
      - {item: lantern, at: [5, 3]}

  - id: net-loft
    zone: waterfront
    name: The Net Loft
    environment: indoors
    description: |
      Brown nets hang from the rafters in folds, like the curtains of a theatre that only
      puts on plays about herring. The quay is back to the east.
    exits:
      - {direction: east, to: quay}
    details:
      - {keywords: [nets, net], description: There is more mending in them than net.}
    loot:
      - {item: rope, quantity: 2}

  - id: pier
    zone: waterfront
    name: The Long Pier
    description: |
      The planks ring under your feet, each on a different note. Cormorants stand along
      the rail with their wings hung out to dry. The pier goes on east to the lighthouse.
      A glass pavilion stands on legs to the south.
    exits:
      - {direction: west, to: quay}
      - {direction: east, to: lighthouse}
      - {direction: south, to: pavilion}
    details:
      - {keywords: [cormorants, birds], description: They were here first and they know it.}
    loot:
      - {item: bell}
    spawns:
      - {id: pier-gull, creature: gull}

  - id: lighthouse
    zone: waterfront
    name: The Foot of the Lighthouse
    environment: indoors
    description: |
      A round white room, with a round white table and a bed bent to fit the wall. An iron
      stair winds up. A sign on its rail says, "Two at a time, please."
    exits:
      - {direction: west, to: pier}
      - {direction: up, to: lamp-room}
    spawns:
      - {id: lighthouse-keeper, creature: lighthouse-keeper}
    script: scripts/lighthouse.lua

  - id: lamp-room
    zone: waterfront
    name: The Lamp Room
    environment: indoors
    description: |
      The great lens turns without a sound, and leaves just enough floor for two people
      who get on well. Every ten seconds the beam picks out a cave, far along the shore.
    capacity: 2
    exits:
      - {direction: down, to: lighthouse}
    details:
      - {keywords: [lens, beam], description: A hundred of you look back upside down.}
    loot:
      - {item: spyglass}

  # Its door is on another shard than Chandler Street's side of it.
  - id: chandlery
    zone: waterfront
    name: The Chandlery
    environment: indoors
    description: |
      Everything that a ship could want hangs from the ceiling at the height of your head.
      The prices are chalked on a slate, which anyone may LIST. The street is east.
    flags: [safe]
    exits:
      - {direction: east, to: chandler-street}
    spawns:
      - {id: chandler, creature: chandler}
