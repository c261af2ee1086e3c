# An arena for each room game. Nobody has rights here, so the furniture stays where it is, and
# the timer is `open_to_all`.
objects:
  - {id: match_timer, name: a match timer, behavior: game_timer, on_wall: true, open_to_all: true,
     description: "TIMER START begins a match, and TIMER 120 makes the next one longer."}
  - {id: red_gate, name: a red gate, behavior: game_gate, team: red, glyph: "1"}
  - {id: green_gate, name: a green gate, behavior: game_gate, team: green, glyph: "2"}
  - {id: blue_gate, name: a blue gate, behavior: game_gate, team: blue, glyph: "3"}
  - {id: yellow_gate, name: a yellow gate, behavior: game_gate, team: yellow, glyph: "4"}
  - {id: red_scoreboard, name: a red scoreboard, behavior: scoreboard, team: red, on_wall: true}
  - {id: green_scoreboard, name: a green scoreboard, behavior: scoreboard, team: green, on_wall: true}
  - {id: blue_scoreboard, name: a blue scoreboard, behavior: scoreboard, team: blue, on_wall: true}
  - {id: yellow_scoreboard, name: a yellow scoreboard, behavior: scoreboard, team: yellow, on_wall: true}

  - {id: banzai_tile, name: a glass tile, behavior: banzai_tile}
  - {id: banzai_puck, name: the puck, behavior: banzai_puck,
     description: "It steps on each tile that it crosses, for whoever kicked it."}
  - {id: banzai_pad, name: a spring pad, behavior: banzai_pad, glyph: "^"}

  - {id: freeze_tile, name: a patch of snow, keywords: [tile], behavior: freeze_tile}
  - {id: freeze_block, name: a block of ice, behavior: freeze_block}
  - {id: freeze_exit, name: a warm mat, keywords: [exit], behavior: freeze_exit, glyph: "x"}

  - {id: football, name: the ball, keywords: [football], behavior: football}
  - {id: red_goal, name: a red goal, behavior: football_goal, team: red, size: [3, 1], glyph: "]"}
  - {id: blue_goal, name: a blue goal, behavior: football_goal, team: blue, size: [3, 1], glyph: "["}

rooms:
  - id: games_gallery
    zone: waterfront
    name: The Games Gallery
    environment: indoors
    description: |
      An iron balcony under the pavilion's roof. Battle Banzai is played to the west, Freeze
      to the north and Football to the east. In each, TIMER START begins a match, MAP shows
      the field and SCORES tells how things stand.
    flags: [safe]
    exits:
      - {direction: down, to: pavilion}
      - {direction: west, to: banzai_arena}
      - {direction: north, to: freeze_arena}
      - {direction: east, to: football_pitch}

  - id: banzai_arena
    zone: waterfront
    name: The Banzai Floor
    art: {shape: metal}
    description: |
      Lamps wait under a floor of glass. USE a gate to join its team, then TIMER START. Three
      steps on a tile lock it for your team, and a lock also takes what you have fenced in.
    flags: [safe]
    exits:
      - {direction: east, to: games_gallery}
    floor: |
      0x0xx0x0
      00000000
      00000000
      00000000
      00000000
      00000000
      00000000
      00000000
      0xxxxxx0
    entry: [3, 1]
    objects:
      - {template: match_timer}
      - {template: red_gate, at: [0, 0]}
      - {template: green_gate, at: [2, 0]}
      - {template: blue_gate, at: [5, 0]}
      - {template: yellow_gate, at: [7, 0]}
      - {template: red_scoreboard}
      - {template: green_scoreboard}
      - {template: blue_scoreboard}
      - {template: yellow_scoreboard}
      - {template: banzai_tile, at: [0, 2], to: [7, 7]}
      - {template: banzai_puck, at: [4, 5]}
      - {template: banzai_pad, at: [0, 8]}
      - {template: banzai_pad, at: [7, 8]}

  - id: freeze_arena
    zone: waterfront
    name: The Ice House
    art: {shape: ice}
    description: |
      The fish market's old cold store. USE a gate to join its team, then TIMER START. THROW X Y
      lays a snowball next to you, which bursts in a cross. Some blocks have a prize inside.
    flags: [safe]
    exits:
      - {direction: south, to: games_gallery}
    floor: |
      0x0x0x0x0
      000000000
      000000000
      000000000
      000000000
      000000000
      000000000
      000000000
    entry: [4, 1]
    objects:
      - {template: match_timer}
      - {template: red_gate, at: [0, 0]}
      - {template: green_gate, at: [2, 0]}
      - {template: freeze_exit, at: [4, 0], facing: south}
      - {template: blue_gate, at: [6, 0]}
      - {template: yellow_gate, at: [8, 0]}
      - {template: red_scoreboard}
      - {template: green_scoreboard}
      - {template: blue_scoreboard}
      - {template: yellow_scoreboard}
      - {template: freeze_tile, at: [0, 1], to: [8, 7]}
      - {template: freeze_block, at: [1, 3], to: [3, 3]}
      - {template: freeze_block, at: [5, 3], to: [7, 3]}
      - {template: freeze_block, at: [1, 5], to: [3, 6]}
      - {template: freeze_block, at: [5, 5], to: [7, 6]}

  - id: football_pitch
    zone: waterfront
    name: The Roof Pitch
    art: {shape: planks, colour: "#5c8f5e", accent: "#9db4c4"}
    description: |
      Tarred planks, netted against the gulls. WALK into the ball to kick it, or USE it from the
      next tile. A goal counts for its own colour. TIMER START clears the score for a timed match.
    flags: [safe]
    exits:
      - {direction: west, to: games_gallery}
    floor: |
      00000000000
      00000000000
      00000000000
      00000000000
      00000000000
    entry: [5, 0]
    objects:
      - {template: match_timer}
      - {template: red_scoreboard}
      - {template: blue_scoreboard}
      - {template: blue_goal, at: [0, 1], facing: east}
      - {template: red_goal, at: [10, 1], facing: west}
      - {template: football, at: [5, 2]}
