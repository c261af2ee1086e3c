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
  - {id: penny, name: a copper penny, keywords: [coin, coins, pennies], currency: true}
  - {id: biscuit, name: a ship's biscuit, keywords: [biscuits], stackable: true, value: 2}
  - {id: apple, name: a russet apple, keywords: [apples], stackable: true, value: 2}
  - {id: shell, name: a cockle shell, keywords: [shells], stackable: true, value: 2}

  - id: bell
    name: the fog bell
    art: {colour: "#6fae94"}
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
  - id: pearl
    name: a grey pearl
    description: It is the colour of the sea just before rain.
    value: 80
  - id: chart
    name: a tide chart
    keywords: [map]
    description: Columns of small, neat figures. Someone has pencilled a note in the margin.
    details:
      - keywords: [note, margin]
        description: Down the steps, along the sand, in at the cave. Bring a bag.

  # What creatures leave behind.
  - {id: rat-tail, name: a rat's tail, stackable: true, value: 4}
  - {id: claw, name: a crab's claw, stackable: true, value: 6}
  - {id: cabin-key, name: a green brass key, description: Its tag says CAPTAIN and KEEP OUT.}
  - id: strongbox
    name: a strongbox
    on_floor: A strongbox is bolted to what used to be the floor.
    capacity: 10
    fixed: true

  # Weapons and armour.
  - id: knife
    name: a gutting knife
    value: 12
    weapon: {damage: 1d4, damage_type: cut, speed: 0.7, critical: 15}
    durability: 150
    modifiers: [{modifier: keen, chance: 20}]
  - id: cutlass
    name: a cutlass
    keywords: [sword]
    value: 25
    weapon: {damage: 1d6+1, damage_type: cut}
    durability: 200
  - id: mallet
    name: a caulking mallet
    art: {colour: "#b9834f"}
    keywords: [hammer]
    value: 40
    weapon:
      damage: 2d5
      damage_type: crush
      speed: 1.4
      on_hit: [{status: dazed, chance: 15}]
    durability: 250
    modifiers: [{modifier: rusty, chance: 30}]
  - id: sling
    name: a leather sling
    value: 18
    weapon: {damage: 1d4, damage_type: crush, speed: 1.2, reach: far}
  - id: oilskin
    name: an oilskin coat
    value: 12
    slot: body
    armour: [{absorbs: 1}]
    durability: 80
  - id: tricorn
    name: a captain's tricorn
    keywords: [hat]
    value: 60
    slot: head
    armour: [{absorbs: 1, damage_type: crush}]
    bonus: {accuracy: 5}

modifiers:
  - {id: keen, bonus: {damage: 1, critical: 5}, value: 200}
  - {id: rusty, bonus: {accuracy: -5}, durability: 50, value: 50}

statuses:
  - {id: dazed, turns: 2, staggers: true, reapply: ignore}
  - {id: netted, turns: 3, pins: true, bonus: {dodge: -15}, reapply: ignore}
  - {id: stung, turns: 4, hp_per_turn: -1}
