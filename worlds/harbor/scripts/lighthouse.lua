-- The lighthouse's end of the quest in beacon.yaml.

function on_enter(player)
  if player.get("quest.beacon") == "lit" then
    player.emit("The keeper looks up, and very nearly smiles.")
  end
end

-- Each letter comes exactly once, so the count is right whatever crashes.
function on_mail(topic, data, from)
  if topic == "beacon_lit" then
    room.set("beacons", room.get("beacons", 0) + 1)
    room.set("last_lit_by", data.name)
    room.emit("A fire shows on the headland. The keeper gives the lens a nudge, and makes a note.")
    room.mail(from, "beacon_seen", {})
  end
end

verb {
  name = "logbook",
  usage = "logbook",
  help = "Read the keeper's logbook.",
  run = function(player)
    local beacons = room.get("beacons")
    if beacons then
      local name = room.get("last_lit_by")
      player.emit(("Beacons seen: %d. The last was lit by %s."):format(beacons, name))
    else
      player.emit("Beacons seen: none. It is underlined twice.")
    end
  end,
}
