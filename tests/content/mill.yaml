# A small world with every kind of definition.
world: {name: The Mill, seed: 7}

rules:
  players:
    money: 20
    carries:
      - {item: flail, equipped: true}
  combat: {unarmed_speed: 0.9, swing: 1.5s}
  roles:
    minion: {hp: 5-9}
  clock: {dawn: 04:30}

zones:
  - id: fields
    encounters: {table: hedgerows, chances: {entry: 20}, cooldown: 5m}
  - {id: woods, encounters: {table: hedgerows}}

modifiers:
  - {id: heavy, bonus: {damage: 1, haste: -10}, value: 150}

statuses:
  - {id: stung, turns: 4, hp_per_turn: -1}

items:
  - id: flail
    name: a threshing flail
    value: 12
    tags: [tool]
    durability: 200
    weapon: {damage: 1d6+1, damage_type: blunt, speed: 1.4}
    modifiers:
      - {modifier: heavy, chance: 10}
  - {id: apron, name: a miller's apron, armour: [{absorbs: 1}]}
  - {id: sack, name: a flour sack, capacity: 4}
  - {id: loft-key, name: a small key}

loot_tables:
  - id: nest
    mode: roll_each
    entries:
      - {currency: coin, min: 2, max: 9, chance: 62.5}
      - item: apron
        when: {any: [{during: [dusk, night]}, {variable: harvest, at_least: 3}]}

creatures:
  - id: wasp
    role: controller
    tier: 2
    aggressive: true
    wander: {every: 45s, radius: 2}
    loot_table: nest
  - id: miller
    name: Renée the miller
    hp: 30
    on_hit: [{status: stung, chance: 5}]
    carries:
      - {item: sack, contents: [{item: coin, quantity: 2d6}]}
    shop: {sells: [flail], buys: [tool], hours: [06:00-12:00, 13:00-19:00]}

encounter_tables:
  - id: hedgerows
    entries:
      - {weight: 3, creatures: [{creature: wasp, min: 1, max: 3}]}
      - {kind: environmental, text: Nettles brush your shins., damage: 1, status: stung}

rooms:
  - id: mill
    zone: fields
    flags: [safe]
    exits:
      - {direction: up, to: loft, door: {name: the trapdoor, starts: locked, key: loft-key}}
    spawns:
      - creature: miller
        schedule:
          - {from: 21:00, room: loft}
          - {from: 06:00, room: mill}
  - id: loft
    zone: fields
    exits:
      - {direction: down, to: mill}
    loot:
      - {id: bin, item: sack}
      - {table: nest, inside: bin, chance: 50, cooldown: 10m}
    spawns:
      - {creature: wasp, max_alive: 3, at_once: 2}
