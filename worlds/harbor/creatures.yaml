creatures:
  # Townsfolk.
  - id: chandler
    name: the chandler
    in_room: The chandler is behind the counter, weighing nails by eye.
    shop:
      sells: [knife, cutlass, sling, oilskin, mallet]
      buys: [anything]
      hours: [always]
  - id: pedlar
    name: a pedlar
    in_room: A pedlar sits by a tray, and trades from eight until six.
    shop: {sells: [biscuit, apple], buys: [anything], sell_rate: 150}
  - id: harbormaster
    name: the harbormaster
    art: {shape: keeper}
    description: You could set the town clock by those rounds, and somebody does.
    in_room: The harbormaster is here, counting things.
    npc: true
    protected: true

  # Wanderers.
  - id: cat
    name: a ginger cat
    description: It has been fed at four houses today, and is starving.
    protected: true
    wander: {every: 20s, radius: 2}
  - id: gull
    name: a herring gull
    description: It has your measure.
    hp: 5
    wander: {every: 30s, radius: 1}

  # Vermin.
  - id: rat
    name: a cellar rat
    description: It has grown fat on whatever is really in the casks.
    in_room: A cellar rat glares from between the casks.
    loot_table: rat-remains
  - id: crab
    name: a mud crab
    hp: 6-10
    armour: [{absorbs: 1, damage_type: cut}]
    flee_at: 0
    loot_table: crab-remains
  - id: conger
    name: a conger eel
    art: {colour: "#6b7f8f"}
    role: brute
    on_hit: [{status: stung, chance: 30}]
    loot_table: flotsam

  # The wreckers, one for each role.
  - id: bosun
    name: the bosun
    keywords: [wrecker]
    description: A key hangs round a neck that is wider than the head above it.
    in_room: The bosun stands before the cabin door, and fills it.
    role: brute
    hp: 30
    aggressive: true
    pursuit: {mode: long, leash_radius: 4, leash_time: 30s} # The quay and the cave stop him.
    carries: [{item: mallet}]
    loot_table: pockets
  - id: lookout
    name: a lookout
    keywords: [wrecker]
    in_room: A lookout sits high in the rigging, with a sling and a bag of cockles.
    role: artillery
    assists: true
    carries: [{item: sling}]
    loot_table: pockets
  - id: deckhand
    name: a deckhand
    keywords: [wrecker]
    assists: true
    loot_table: pockets
  - id: surgeon
    name: the ship's surgeon
    keywords: [wrecker]
    role: healer
    assists: true
    loot_table: pockets
  - id: netter
    name: a net thrower
    art: {shape: sailor, colour: "#3f8f7f"}
    keywords: [wrecker]
    role: controller
    assists: true
    on_hit: [{status: netted, chance: 40}]
    loot_table: pockets
  - id: captain
    name: the wrecker captain
    art: {shape: keeper, colour: "#8f2f3a"}
    in_room: The wrecker captain is writing other people's cargo into a book.
    role: boss
    hp: 80
    carries: [{item: tricorn, equipped: true}]
    loot_table: plunder

loot_tables:
  - id: rat-remains
    mode: roll_each
    entries:
      - {item: rat-tail, chance: 80}
      - {currency: penny, min: 1, max: 4}
  - id: crab-remains
    mode: roll_each
    entries:
      - {item: claw, min: 1, max: 2}
      - {item: pearl, chance: 25, when: {threat_at_least: 30}}
  - id: flotsam
    entries:
      - {item: rope, weight: 3}
      - {item: knife, weight: 2}
      - {currency: penny, weight: 5, min: 2, max: 9}
  - id: pockets
    mode: roll_each
    entries:
      - {currency: penny, min: 3, max: 12}
      - {table: flotsam, chance: 25}
  - id: plunder
    mode: roll_each
    entries:
      - {currency: penny, min: 40, max: 90}
      - {item: pearl, chance: 50}
      - {item: cutlass, modifier: keen, chance: 40, when: {during: [dusk, night]}}
      - {table: pockets, min: 2}

encounter_tables:
  - id: mud-life
    entries:
      - weight: 55
        text: The mud bulges, and claws come up out of it.
        creatures: [{creature: crab, min: 1, max: 2}]
      - weight: 30
        when: {threat_at_least: 30}
        text: All the splashing has woken something long.
        creatures: [{creature: conger}]
      - kind: social
        weight: 15
        text: A cockle picker wades past, and tells you that the bosun has the key.
      - kind: environmental
        weight: 15
        text: You tread on a weever fish.
        damage: 1-2
        status: stung
      - kind: exploration
        weight: 15
        text: Your foot finds something in the mud.
        loot_table: flotsam
