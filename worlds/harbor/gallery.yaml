# Furniture that keeps things. docs/keepsakes.md explains each kind.
objects:
  - id: locker
    name: a teak locker
    description: RENT LOCKER makes it yours for a while, and BUYOUT LOCKER for good.
    behavior: rentable
    glyph: L
    capacity: 10
    blocks_movement: true
    fixed: true
    rent: {price: 5, term: 1h, buyout: 30}
  - id: railing-lock
    name: an iron love lock
    description: USE it, and INVITE a friend to use it too.
    behavior: love_lock
    glyph: V
    fixed: true
  - id: love-lock
    name: a brass love lock
    keywords: [padlock]
    description: PLACE it, USE it, and INVITE a friend to use it too.
    behavior: love_lock
    glyph: V
    value: 6
  - id: mystery-box
    name: a mystery box
    description: It rattles. OPEN BOX, or find somebody who will TRADE for it.
    behavior: mystery_box
    glyph: B
    prizes: box-prizes
    value: 8
  - id: trophy
    name: a regatta trophy
    keywords: [cup]
    description: INSCRIBE TROPHY TEXT engraves it, once and for good.
    behavior: trophy
    glyph: Y
    value: 12
  - id: post-it
    name: a post-it note
    keywords: [postit]
    description: WRITE NOTE TEXT, COLOUR NOTE PINK, and PLACE NOTE by a sticky pole.
    behavior: post_it
    on_wall: true
    value: 1
  - id: sticky-pole
    name: a sticky pole
    description: While it stands in a room, anyone may put up a note there.
    behavior: sticky_pole
    glyph: I
    blocks_movement: true
    fixed: true
  - id: mannequin
    name: a wicker mannequin
    description: Choose clothes with OUTFIT, then DRESS MANNEQUIN NAME. Others can USE it.
    behavior: mannequin
    glyph: M
    blocks_movement: true
    fixed: true
  - id: toner
    name: a limelight toner
    description: USE TONER switches it on and off. Try COLOUR TONER PURPLE.
    behavior: background_toner
    glyph: T
    blocks_movement: true
    fixed: true

loot_tables:
  - id: box-prizes
    entries:
      - {item: shell, min: 1, max: 3, weight: 5}
      - {item: trophy, weight: 3}
      - {item: love-lock, weight: 2}

creatures:
  - id: curator
    name: the curator
    art: {colour: "#3f8f7f", accent: "#d5d2d0"}
    in_room: The curator is dusting things that are for sale. LIST shows them.
    shop: {sells: [mystery-box, post-it, love-lock], hours: [always]}

rooms:
  - id: gallery
    zone: waterfront
    name: The Keepsake Gallery
    art: {shape: carpet, colour: "#7d4a6e", accent: "#e6d3ae"}
    description: |
      Everybody who has missed the last ferry has left something here. You may too: all have
      rights in this room. LOOK at any exhibit to learn how it works, or TRADE with another
      visitor. The pavilion is west.
    flags: [safe, sandbox]
    banned_words: [landlubber]
    exits:
      - {direction: west, to: pavilion}
    floor: |
      0000000
      0000000
      0000000
      0000000
      0000000
    entry: [0, 2]
    spawns:
      - {id: curator, creature: curator, at: [6, 2]}
    objects:
      - {id: gallery-locker-1, template: locker, at: [1, 0], facing: south}
      - {id: gallery-locker-2, template: locker, at: [2, 0], facing: south}
      - {id: gallery-mannequin, template: mannequin, at: [4, 0], facing: south}
      - {id: gallery-toner, template: toner, at: [6, 0]}
      - {id: gallery-pole, template: sticky-pole, at: [1, 4]}
      - {id: gallery-lock, template: railing-lock, at: [3, 4]}
      - {id: gallery-box, template: mystery-box, at: [5, 4]}
      - {id: gallery-trophy, template: trophy, at: [6, 4]}
      - {template: palm, at: [0, 4]}
      - {template: seascape}
