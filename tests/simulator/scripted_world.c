#include "tests/simulator/worlds.h"

/* The furnished world's scripts. Each keeps count of what it does, so that the disks show it:
 *
 * - A player's beads are those given at first and `minted`, less the `tolls`.
 * - What fails calls all that it makes `spoilt`.
 * - A room numbers its letters to each other room, which counts those that it opens.
 * - Each timer that is started is either set, or has ended. One that repeats counts its periods.
 * - A room's moths are those `conjured`, less those `faded`. */
static const char CLOCKWORK[] =
    "local function add(owner, key, amount)\n"
    "  local sum = owner.get(key, 0) + (amount or 1)\n"
    "  owner.set(key, sum)\n"
    "  return sum\n"
    "end\n"
    "local function command(name, run) verb{name = name, help = name, run = run} end\n"
    "local function start(how, name, seconds)\n"
    "  if not self.time_left(name) then\n"
    "    self[how](name, seconds)\n"
    "    add(self, 'started')\n"
    "  end\n"
    "end\n"
    "function on_timer(name, missed)\n"
    "  if name == 'once' then\n"
    "    add(self, 'ended')\n"
    "    add(self, #room.players() == 0 and 'unheard' or 'rings')\n"
    "    return\n"
    "  end\n"
    "  add(self, 'periods', 1 + missed)\n"
    "  if add(self, 'beats') % 3 == 0 and name == 'fast' then\n"
    "    self.cancel(name)\n"
    "    add(self, 'ended')\n"
    "  end\n"
    "end\n";

/* Every player carries one. */
static const char WATCH[] =
    "local function spoil(player)\n"
    "  player.give('spoilt')\n"
    "  player.take('bead', 1)\n"
    "  player.set('spoilt', true)\n"
    "  room.set('spoilt', true)\n"
    "  room.spawn('moth')\n"
    "  room.mail('belfry', 'spoilt')\n"
    "  room.emit('spoilt')\n"
    "  self.after('spoilt', 1)\n"
    "end\n"
    "command('fumble', function(player) spoil(player) error('fumbled') end)\n"
    "command('spin', function(player) spoil(player) while true do end end)\n"
    "command('mint', function(player)\n"
    "  local beads = room.roll('1d2')\n"
    "  player.give('bead', beads)\n"
    "  add(player, 'minted', beads)\n"
    "end)\n"
    "command('wind', function() start('after', 'once', 0.7) start('every', 'fast', 0.4) end)\n"
    "command('leap', function(player)\n"
    "  add(player, 'leaps')\n"
    "  player.teleport(room.id == 'hub' and 'parlour' or 'hub')\n"
    "end)\n";

/* No exit leads to the belfry, so it is mostly empty, and unloads. */
static const char ROOM[] =
    "command('post', function()\n"
    "  for _ = 1, 3 do\n"
    "    local to = ({'hub', 'parlour', 'gallery', 'belfry'})[math.random(4)]\n"
    "    if to ~= room.id then room.mail(to, 'count', add(room, 'sent to ' .. to)) end\n"
    "  end\n"
    "end)\n"
    "function on_mail(topic, number, from)\n"
    "  if number ~= add(room, 'opened from ' .. from) then room.set('disorder', from) end\n"
    "  start('after', 'once', 1.2)\n"
    "  if room.id == 'belfry' then start('every', 'slow', 60) end\n"
    "  if room.id == 'parlour' then start('every', 'fast', 0.4) end\n"
    "end\n"
    "function on_leave(player, direction)\n"
    "  if room.id == 'hub' and direction == 'north' then\n"
    "    add(player, 'tolls')\n"
    "    if not player.take('bead', 1) then return false, 'The toll is a bead.' end\n"
    "  end\n"
    "end\n"
    "command('conjure', function()\n"
    "  room.spawn('moth').after('fade', 0.5)\n"
    "  add(room, 'conjured')\n"
    "end)\n";

static const char MOTH[] = "function on_timer()\n"
                           "  room.set('faded', room.get('faded', 0) + 1)\n"
                           "  self.destroy()\n"
                           "end\n";

void scripted_world_write(scratch_t *scratch)
{
    g_autofree char *watch = g_strconcat(CLOCKWORK, WATCH, NULL);
    g_autofree char *room = g_strconcat(CLOCKWORK, ROOM, NULL);
    scratch_write(scratch, "watch.lua", watch);
    scratch_write(scratch, "room.lua", room);
    scratch_write(scratch, "moth.lua", MOTH);
}
