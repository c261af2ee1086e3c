items:
  # Containers have a capacity.
  - id: satchel
    name: a canvas satchel
    keywords: [bag]
    description: Salt has stiffened the strap. The label says, "Finder, keep it. I have two."
    on_floor: A canvas satchel leans against a bollard.
    capacity: 10
  - id: tin
    name: a biscuit tin
    description: The lid shows a lighthouse in better weather than it has ever seen.
    capacity: 4
  - id: sea-chest
    name: a sea chest
    description: Oak and iron, and sunk so far into the sand that it is part of the cave now.
    on_floor: A sea chest sits half buried in the sand.
    details:
      - {keywords: [lid, carving], description: 'The carving reads, "Nothing in here. Honest."'}
    capacity: 20
    fixed: true
  - id: barrel
    name: an apple barrel
    description: A card on the rim says, "Windfalls. Help yourself."
    on_floor: An apple barrel stands open at the end of a stall.
    capacity: 12
    fixed: true

  # Stacks join when they meet.
  - {id: penny, name: a copper penny, keywords: [coin, coins, pennies], stackable: true}
  - {id: biscuit, name: a ship's biscuit, keywords: [biscuits], stackable: true}
  - {id: apple, name: a russet apple, keywords: [apples], stackable: true}
  - {id: shell, name: a cockle shell, keywords: [shells], stackable: true}

  - id: bell
    name: the fog bell
    description: Green with age, except where a century of hands has kept the lip bright.
    on_floor: The fog bell hangs from its frame, humming faintly in the wind.
    fixed: true
  - id: lantern
    name: a storm lantern
    keywords: [lamp]
    description: Dented on every side, and it has never once gone out.
  - {id: rope, name: a coil of rope, description: Ten fathoms of tarred hemp.}
  - {id: mug, name: a pewter mug, description: 'The base is stamped, "Stolen from the Gannet".'}
  - {id: spyglass, name: a brass spyglass, keywords: [telescope], description: It smells of polish.}
  - {id: pearl, name: a grey pearl, description: It is the colour of the sea just before rain.}
  - id: chart
    name: a tide chart
    keywords: [map]
    description: Columns of small, neat figures. Someone has pencilled a note in the margin.
    details:
      - keywords: [note, margin]
        description: Down the steps, along the sand, in at the cave. Bring a bag.
