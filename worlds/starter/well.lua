-- The script of the village green. Lua keeps nothing between calls: what must last goes in a saved
-- variable, with `get` and `set`. Each call happens whole or not at all, even in a crash.

local FORTUNES = {"Yes.", "Not this year.", "Ask the geese."}

-- A hook: Warren calls it whenever a player arrives. Others are on_leave, on_say and on_use.
function on_enter(player)
  if not player.get("greeted") then
    player.set("greeted", true)
    player.emit("The geese look you over, " .. player.name .. ", and decide to allow it.")
  end
end

-- A new command, which works in this room and is listed by `help` here.
verb {
  name = "wish",
  usage = "wish TEXT",
  help = "Drop an acorn down the well, and make a wish.",
  run = function(player)
    if not player.take("acorn", 1) then
      return false, "The well wants an acorn. Try the woods." -- This refuses the command.
    end
    room.set("wishes", room.get("wishes", 0) + 1)
    room.emit(player.name .. " drops an acorn down the well.")
    room.after("echo", "3s") -- A timer. It survives a restart.
  end,
}

function on_timer()
  local fortune = FORTUNES[math.random(#FORTUNES)]
  room.emit("The well answers wish number " .. room.get("wishes") .. ": " .. fortune)
end
