# Every .yaml file in this folder is part of the world. docs/worlds.md explains the keys.
world:
  name: Harbor
  start: quay
  greeting: |
    The evening ferry has put you ashore at Harbor, a small port at the end of the line.
    The tide is out, the lamps are lit, and somebody has left a satchel on the quay.
    LOOK at the NOTICE there for things to do.
  channels: # Beside `chat`, which every world has.
    - {name: market, description: "Buying, selling and swapping."}

# With two shards or more, the first step north from the quay crosses to another.
zones:
  - {id: waterfront, name: The Waterfront, environment: harbour, shard: 0, reset_every: 5m}
  - {id: town, name: The Upper Town, environment: town, shard: 1, reset_every: 15m}
  - {id: shore, name: The Shore, environment: beach, shard: 3, reset_every: 30m}
  - {id: wreck, name: The Wreck, environment: ship, shard: 2, reset_every: 10m}

# docs/rules.md lists all that can be set here.
rules:
  loot: {currency: penny, drops_last: 5m}
  players: {money: 40, return_to: gannet}
  clock: {speed: 120} # A day takes twelve minutes.
