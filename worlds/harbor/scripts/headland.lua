-- The headland's end of the quest in beacon.yaml.

local BURNS_FOR = "1m"

verb {
  name = "light",
  usage = "light beacon",
  help = "Light the beacon, if the lighthouse keeper has asked you to.",
  run = function(player)
    if player.get("quest.beacon") ~= "asked" then
      return false, "The beacon is lit only when the lighthouse keeper asks."
    end
    if not player.take("slow-match", 1) then
      return false, "You need a slow match. The keeper has more."
    end
    player.set("quest.beacon", "lit")
    room.emit(player.name .. " puts a match to the beacon, and it roars up.")
    room.after("burnt_out", BURNS_FOR)
    -- The lighthouse is on another shard. If that is down, the letter waits for it.
    room.mail("lighthouse", "beacon_lit", {name = player.name})
  end,
}

function on_mail(topic)
  if topic == "beacon_seen" then
    room.emit("Far below, the lighthouse winks twice. The keeper will be expecting a visit.")
  end
end

function on_timer()
  room.emit("The beacon sinks to embers.")
end
