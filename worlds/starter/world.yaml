# Every .yaml file in this folder is part of the world, so split it up as you like.
# `warren check .` reports mistakes, with the file and the line.
world:
  name: Millbrook
  start: green # The room where new players begin.
  greeting: It has a well, a mill and room for more.

# A zone is a group of rooms that live on one shard. Players cross between them unawares.
zones:
  - {id: village, name: The Village, shard: 0}
  - {id: woods, name: The Woods, shard: 1, reset_every: 5m} # How often its loot comes back.
