# A quest on two shards. The keeper, in the lighthouse, wants the beacon on the headland lit.
# The player's variable `quest.beacon` goes from unset to `asked`, `lit` and `paid`.
# scripts/headland.lua and scripts/lighthouse.lua are its two ends, and talk by mail.
items:
  - id: slow-match
    name: a slow match
    description: A length of cord with one sullen red end. It will LIGHT the beacon on the headland.
  - id: keepers-cap
    name: a keeper's cap
    description: The badge shows a lighthouse, and the words, "Still Here".
    slot: head
    bonus: {accuracy: 2}

creatures:
  - id: lighthouse-keeper
    name: the lighthouse keeper
    description: Forty years of stairs have given her a slight lean to the left.
    in_room: The lighthouse keeper frowns over her LOGBOOK. You could TALK TO her.
    npc: true
    protected: true
    dialogue: beacon-greeting

loot_tables:
  - {id: beacon-match, entries: [{item: slow-match}]}
  - id: beacon-reward
    mode: roll_each
    entries:
      - {item: keepers-cap}
      - {currency: penny, min: 30}

dialogues:
  - id: beacon-greeting
    text: Mind the brass. I have only just done it.
    choices:
      - text: Can I help?
        when: {none: [{variable: quest.beacon, scope: player}]}
        effects:
          - set_text: {key: quest.beacon, value: asked, scope: player}
          - grant_loot: beacon-match
        next: beacon-errand
      - text: I have lost the match.
        when: {quest: beacon, status: asked, none: [{carries: slow-match}]}
        effects:
          - grant_loot: beacon-match
        next: beacon-errand
      # The status changes in the same commit as the reward, which so comes only once.
      - text: I lit the beacon.
        when: {quest: beacon, status: lit}
        effects:
          - set_text: {key: quest.beacon, value: paid, scope: player}
          - grant_loot: beacon-reward
        next: beacon-thanks
      - text: Good evening.
  - id: beacon-errand
    text: >
      The lens has crept, and I need a mark to true it by. Take this match to the headland,
      up from the market, and LIGHT the beacon. Then come back and tell me.
  - id: beacon-thanks
    text: True to a hair. That cap was my mother's, so keep it out of the mud.
