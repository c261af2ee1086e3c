-- Bones, the Gannet's dice game. Players throw as often as they dare, and whoever is nearest to
-- TARGET without passing it takes the pot.
--
-- No money is ever owed to somebody who has gone. Stakes are taken only as a game starts, only
-- those present at its end can win, and what nobody wins stays in the pot.

local STAKE = 5
local TARGET = 13
local SEATS = 6
local BOARD_ROWS = 5
local JOINING_SECONDS = 15
local PLAYING_SECONDS = 30

-- The table. Seat N is the room's variables `player.N`, `total.N` and `done.N`. The phase is
-- whichever timer is running, so that a game cannot be left open.

local function seats()
  local list = {}
  for number = 1, SEATS do
    local id = room.get("player." .. number)
    if id then
      local total, done = room.get("total." .. number), room.get("done." .. number)
      list[#list + 1] = {number = number, id = id, total = total, done = done}
    end
  end
  return list
end

local function save(seat)
  room.set("player." .. seat.number, seat.id)
  room.set("total." .. seat.number, seat.total)
  room.set("done." .. seat.number, seat.done)
end

local function vacate(seat)
  save {number = seat.number}
end

local function seat_of(player)
  for _, seat in ipairs(seats()) do
    if seat.id == player.id then
      return seat
    end
  end
end

-- Nil if that player is not here.
local function occupant(seat)
  for _, player in ipairs(room.players()) do
    if player.id == seat.id then
      return player
    end
  end
end

-- The scoreboard. Each player keeps a count of their own, and the room keeps the best few.

local function board()
  local rows = {}
  for name, wins in room.get("board", ""):gmatch("([^=;]+)=(%d+);") do
    rows[#rows + 1] = {name = name, wins = tonumber(wins)}
  end
  return rows
end

local function record_win(player)
  local wins = player.get("bones.wins", 0) + 1
  player.set("bones.wins", wins)
  local rows = {}
  for _, row in ipairs(board()) do
    if row.name ~= player.name then
      rows[#rows + 1] = row
    end
  end
  rows[#rows + 1] = {name = player.name, wins = wins}
  table.sort(rows, function(a, b) return a.wins > b.wins end)
  local entries = {}
  for rank = 1, math.min(#rows, BOARD_ROWS) do
    entries[rank] = rows[rank].name .. "=" .. rows[rank].wins .. ";"
  end
  room.set("board", table.concat(entries))
end

-- A game.

local function start()
  local players = {}
  for _, seat in ipairs(seats()) do
    local player = occupant(seat)
    if player and player.money >= STAKE then
      players[#players + 1] = player
    else
      vacate(seat)
    end
  end
  if #players < 2 then
    room.emit("Bones takes two. The cup goes back on its shelf.")
    return
  end
  for _, player in ipairs(players) do
    assert(player.take_money(STAKE))
  end
  room.set("pot", room.get("pot", 0) + STAKE * #players)
  room.after("finish", PLAYING_SECONDS)
  room.emit(("The pot is %d pennies. BONES THROW until you dare no more, then BONES STAND.")
    :format(room.get("pot")))
end

local function leaders()
  local best, players = 1, {}
  for _, seat in ipairs(seats()) do
    local player = occupant(seat)
    if player and seat.total >= best and seat.total <= TARGET then
      if seat.total > best then
        best, players = seat.total, {}
      end
      players[#players + 1] = player
    end
  end
  return players, best
end

local function finish()
  room.cancel("finish")
  local winners, best = leaders()
  if #winners == 0 then
    room.emit("The game is over, and nobody wins. The pot stays for the next.")
    return
  end
  local share = room.get("pot") // #winners
  room.set("pot", room.get("pot") % #winners)
  for _, player in ipairs(winners) do
    room.emit(("The game is over. %s wins %d pennies, with %d."):format(player.name, share, best))
    record_win(player)
    -- Paying fails if the winner's hands are full, so it has a hook of its own.
    player.set("bones.owed", player.get("bones.owed", 0) + share)
    room.signal("bones_pay", player)
    room.signal("bones_remind", player)
  end
end

local function pay(player)
  local owed = player.get("bones.owed")
  if not owed then
    return false, "The house owes you nothing."
  end
  player.set("bones.owed", nil)
  player.give_money(owed)
end

local function remind(player)
  if player.get("bones.owed") then
    player.emit("You have winnings to BONES COLLECT.")
  end
end

local function end_turn(seat)
  seat.done = true
  save(seat)
  for _, other in ipairs(seats()) do
    if not other.done then
      return
    end
  end
  finish()
end

function on_timer(name)
  if name == "start" then
    start()
  else
    finish()
  end
end

function on_signal(key, player)
  if key == "bones_pay" then
    pay(player)
  elseif key == "bones_remind" then
    remind(player)
  end
end

-- The commands.

local function join(player)
  if room.time_left("finish") then
    return false, "A game is under way. Wait for the next."
  end
  if player.money < STAKE then
    return false, ("The stake is %d pennies."):format(STAKE)
  end
  if not room.time_left("start") then
    for _, seat in ipairs(seats()) do
      vacate(seat)
    end
    room.after("start", JOINING_SECONDS)
  end
  if seat_of(player) then
    return false, "You have a seat already."
  end
  local number = #seats() + 1
  if number > SEATS then
    return false, "The table is full."
  end
  save {number = number, id = player.id, total = 0}
  room.emit(("%s sits down to bones. Others have %d seconds to BONES JOIN.")
    :format(player.name, math.ceil(room.time_left("start") or 0)))
end

-- Makes a command for those who are still in the game.
local function move(act)
  return function(player)
    local seat = room.time_left("finish") and seat_of(player)
    if not seat then
      return false, "You are not in a game that has started. BONES tells how to play."
    end
    if seat.done then
      return false, "You have had your turn."
    end
    act(player, seat)
  end
end

local function throw(player, seat)
  local pips = room.roll("1d6")
  seat.total = seat.total + pips
  save(seat)
  room.emit(("%s throws %d, and has %d."):format(player.name, pips, seat.total))
  if seat.total > TARGET then
    room.emit(player.name .. " has gone overboard.")
    end_turn(seat)
  end
end

local function stand(player, seat)
  room.emit(("%s stands on %d."):format(player.name, seat.total))
  end_turn(seat)
end

local function scores(player)
  local rows = board()
  player.emit(#rows > 0 and "Wins are chalked on the beam:" or "The beam has no names on it yet.")
  for rank, row in ipairs(rows) do
    player.emit(("%d. %s: %d"):format(rank, row.name, row.wins))
  end
end

local function explain(player)
  player.emit(("BONES JOIN stakes %d pennies. You then have %d seconds to BONES THROW a die as \z
    often as you dare, and to BONES STAND. The nearest to %d, and not over, takes the pot, if \z
    still here. BONES SCORES names the best."):format(STAKE, PLAYING_SECONDS, TARGET))
  player.emit(("The pot holds %d pennies."):format(room.get("pot", 0)))
  remind(player)
end

local COMMANDS = {
  [""] = explain,
  join = join,
  throw = move(throw),
  stand = move(stand),
  scores = scores,
  collect = pay,
}

verb {
  name = "bones",
  usage = "bones [join|throw|stand|scores|collect]",
  help = "Play dice for pennies. By itself, it tells the rules.",
  run = function(player, text)
    local command = COMMANDS[text:lower()]
    if not command then
      return false, "Try BONES, or BONES JOIN, THROW, STAND, SCORES or COLLECT."
    end
    return command(player)
  end,
}
