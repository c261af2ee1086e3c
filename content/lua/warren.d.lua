---@meta
-- The API of Warren's scripts, for the Lua language server. docs/scripting.md is the manual.

---@alias Data boolean|number|string|table
---@alias Value boolean|number|string
---@alias Duration number|string Seconds, or such as "1h30m".
---@alias Being Player|Creature
---@alias Thing Creature|Item

---@class Exit
---@field direction string
---@field to string?
---@field door "open"|"closed"|"locked"|nil

---@class World
---@field now number # Real seconds since 1970.
---@field day integer
---@field hour integer
---@field minute integer
---@field part string # Of the day, such as "dusk".
---@field get fun(key: string, default?: Value): any # A saved variable.
---@field set fun(key: string, value: Value?) # nil unsets it.

---@class Room
---@field id string
---@field name string
---@field kind "room"
---@field zone string
---@field players fun(): Player[]
---@field creatures fun(): Creature[]
---@field things fun(): Item[] # One level down.
---@field exits fun(): Exit[]
---@field find fun(name: string): (Being|Item|nil) # By id, template, tag or name.
---@field has_flag fun(flag: string): boolean
---@field emit fun(text: string) # Shows a line.
---@field event fun(name: string, data?: Data) # For clients.
---@field signal fun(key: string, player?: Player)
---@field mail fun(to: string, topic: string, data?: Data) # Exactly once, in order.
---@field give fun(item: string, quantity?: integer): Item?
---@field give_money fun(amount: integer)
---@field spawn fun(creature: string): Creature
---@field effect fun(effect: table) # As in the world's files.
---@field roll fun(dice: string): integer # Such as "2d6+1".
---@field get fun(key: string, default?: Value): any # A saved variable.
---@field set fun(key: string, value: Value?) # nil unsets it.
---@field after fun(name: string, delay: Duration) # Calls on_timer once.
---@field every fun(name: string, period: Duration)
---@field cancel fun(name: string): boolean
---@field time_left fun(name: string): number? # Seconds.

---@class Player
---@field id string
---@field name string
---@field kind "player"
---@field gone boolean # It has left or ended, and can only be read.
---@field x integer?
---@field y integer?
---@field hp integer
---@field hp_max integer
---@field level integer
---@field money integer
---@field things fun(): Item[] # One level down.
---@field emit fun(text: string) # Shows a line.
---@field event fun(name: string, data?: Data) # For clients.
---@field count fun(item: string): integer
---@field give fun(item: string, quantity?: integer): Item?
---@field take fun(item: string, quantity?: integer): boolean # All or none.
---@field give_money fun(amount: integer)
---@field take_money fun(amount: integer): boolean # All or none.
---@field teleport fun(room: string) # Just after the hook.
---@field effect fun(effect: table) # As in the world's files.
---@field harm fun(amount: integer, source?: Being)
---@field heal fun(amount: integer): integer
---@field get fun(key: string, default?: Value): any # A saved variable.
---@field set fun(key: string, value: Value?) # nil unsets it.

---@class Creature
---@field id string
---@field name string
---@field kind "creature"
---@field template string
---@field gone boolean # It has left or ended, and can only be read.
---@field x integer?
---@field y integer?
---@field hp integer
---@field hp_max integer
---@field level integer
---@field money integer
---@field things fun(): Item[] # One level down.
---@field count fun(item: string): integer
---@field give fun(item: string, quantity?: integer): Item?
---@field take fun(item: string, quantity?: integer): boolean # All or none.
---@field give_money fun(amount: integer)
---@field take_money fun(amount: integer): boolean # All or none.
---@field destroy fun()
---@field harm fun(amount: integer, source?: Being)
---@field heal fun(amount: integer): integer
---@field get fun(key: string, default?: Value): any # A saved variable.
---@field set fun(key: string, value: Value?) # nil unsets it.
---@field after fun(name: string, delay: Duration) # Calls on_timer once.
---@field every fun(name: string, period: Duration)
---@field cancel fun(name: string): boolean
---@field time_left fun(name: string): number? # Seconds.

---@class Item
---@field id string
---@field name string
---@field kind "item"
---@field template string
---@field gone boolean # It has left or ended, and can only be read.
---@field x integer?
---@field y integer?
---@field quantity integer
---@field holder Being|Item|nil
---@field tag string? # Its id in a room's `objects`.
---@field status string
---@field locked boolean
---@field things fun(): Item[] # One level down.
---@field destroy fun()
---@field get fun(key: string, default?: Value): any # A saved variable.
---@field set fun(key: string, value: Value?) # nil unsets it.
---@field after fun(name: string, delay: Duration) # Calls on_timer once.
---@field every fun(name: string, period: Duration)
---@field cancel fun(name: string): boolean
---@field time_left fun(name: string): number? # Seconds.

---What all rooms share.
---@type World
world = nil

---Where the script is running.
---@type Room
room = nil

---Whose script this is.
---@type Room|Creature|Item
self = nil

---@class Verb
---@field name string
---@field usage string?
---@field help string
---@field run fun(player: Player, text: string): boolean?, string?

---Declares a verb, at the top level of a script.
---@param declaration Verb
function verb(declaration) end

---@param player Player
---@param direction string?
---@param from string?
function on_enter(player, direction, from) end

---@param player Player
---@param direction string?
---@param to string?
---@return boolean? allowed
---@return string? message
function on_leave(player, direction, to) end

---@param player Player
---@param text string
---@return boolean? allowed
---@return string? message
function on_say(player, text) end

---@param player Player
---@param thing Item
---@return boolean? allowed
---@return string? message
function on_use(player, thing) end

---@param key string
---@param player Player?
---@param source Thing?
function on_signal(key, player, source) end

---@param creature Creature
function on_spawn(creature) end

---@param victim Being
---@param killer Being?
function on_death(victim, killer) end

---@param name string
---@param missed integer
function on_timer(name, missed) end

---@param topic string
---@param data any
---@param from string
function on_mail(topic, data, from) end
