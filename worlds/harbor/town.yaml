rooms:
  - id: chandler-street
    zone: town
    name: Chandler Street
    description: |
      The street is so steep that each doorstep is level with the last one's knocker. It
      smells of tar and frying onions. Laughter leaks from the Gannet, to the east, and
      the chandlery's door is west. The market is north, and the quay south.
    exits:
      - {direction: south, to: quay}
      - {direction: north, to: market}
      - {direction: east, to: gannet, description: The inn's sign shows a bird in mid-dive.}
      - {direction: west, to: chandlery, door: {name: the shop door, starts: closed}}
    spawns:
      - {id: street-cat, creature: cat}

  - id: gannet
    zone: town
    name: The Gannet
    environment: indoors
    description: |
      A driftwood fire burns blue and green in the grate. The benches have been worn into
      shallow dips by people who only meant to stay for one. A hatch in the floor is open.
      The corner table is kept for BONES.
    flags: [safe]
    exits:
      - {direction: west, to: chandler-street}
      - {direction: down, to: cellar, keywords: [hatch], description: A cold draught comes up.}
    details:
      - {keywords: [fire, grate], description: It is the salt in the wood that colours it.}
    loot:
      - {item: mug, quantity: 3}
    script: scripts/bones.lua

  - id: cellar
    zone: town
    name: The Gannet's Cellar
    description: |
      There are rather more casks here than the customs house knows about. Behind the
      largest, a low passage slopes away to the southeast, and breathes like the sea.
    exits:
      - {direction: up, to: gannet}
      - {direction: southeast, to: passage}
    details:
      - {keywords: [casks, cask], description: Every one of them is marked VINEGAR.}
    spawns:
      - {id: cellar-rats, creature: rat, max_alive: 3, at_once: 2, cooldown: 30s}

  - id: market
    zone: town
    name: The Market Square
    description: |
      Most of the stalls are shuttered, and the pigeons are inspecting them in order. The
      harbormaster's office is west. A path leads up to the headland.
    exits:
      - {direction: south, to: chandler-street}
      - {direction: west, to: office}
      - {direction: up, to: headland}
    details:
      - {keywords: [pigeons], description: You are not on their list.}
    loot:
      - {id: barrel, item: barrel}
      - {item: apple, quantity: 20, inside: barrel, cooldown: 2m}
    spawns:
      - {id: pedlar, creature: pedlar}

  - id: office
    zone: town
    name: The Harbormaster's Office
    environment: indoors
    description: |
      Everything that has ever come into Harbor or left it is written in the ledger on
      this desk, once and only once. The square is east.
    exits:
      - {direction: east, to: market}
    details:
      - {keywords: [ledger, desk], description: The last entry is you. The ink is still wet.}
    loot:
      - {item: chart}
    spawns:
      - id: harbormaster
        creature: harbormaster
        schedule: # The quay is on another shard.
          - {from: '06:00', room: quay}
          - {from: '10:00', room: office}
          - {from: '14:00', room: quay}
          - {from: '19:00', room: gannet}

  - id: headland
    zone: town
    name: The Headland
    description: |
      Cropped turf, sea pinks and a bench. From here the whole town could be covered with
      one hand. The path goes down to the market, and a sheep track drops southwest.
      An iron beacon stands ready to LIGHT. You can go in to the signal hut.
    exits:
      - {direction: down, to: market}
      - {direction: southwest, to: rock-pools}
      - {direction: in, to: signal-hut}
    details:
      - {keywords: [bench], description: 'Its plaque reads, "For those who missed the ferry."'}
      - {keywords: [beacon], description: The lighthouse has a clear view of it.}
    script: scripts/headland.lua
