# Three kinds of player for Harbor:
#
#   build/warren load --scenario examples/bots.yaml --players 200
#
# docs/load-bots.md explains the keys.
bots:
  - name: tourist
    share: 6
    think: 500ms-3s
    on_login:
      - line: look
    actions:
      - {line: go <exit>, weight: 4}
      - {line: look, weight: 2}
      - {line: say <Hello|Good evening|Mind the steps>! I am <me>., weight: 2}
      - line: get <item>
      - line: drop <carried>
      - line: walk <tile>
      - line: tell <bot> Meet me on the quay in <2-10> minutes.

  # `bones` is the Gannet's own verb, from worlds/harbor/scripts/bones.lua.
  - name: gambler
    share: 3
    start: gannet
    think: 1s-2s
    on_login:
      - {line: bones, expect_text: The pot holds}
    order: sequence
    actions:
      - {line: bones scores, label: bones scores, expect_text: the beam}
      # The table may be full, or a game may be under way.
      - {line: bones join, label: bones join, expect: [ok, not_allowed]}
      - {line: bones throw, label: bones throw, expect: [ok, not_allowed]}
      - {line: emote nods to <player>., think: 3s-6s}

  - name: ratter
    share: 1
    start: gannet
    on_login:
      - line: go down
    actions:
      - {line: attack <creature>, weight: 3}
      - line: score
