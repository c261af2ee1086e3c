// The JSON of docs/protocol.md.
// `make web-types` writes this file from messages/client.proto and what that imports.

export interface Spot {
  /** Of an object, the top left tile of its footprint. */
  x: number;
  y: number;
  z?: number;
  heading?: number;
  /** If absent, standing. */
  posture?: SpotPosture;
}

export type SpotPosture = 'standing' | 'sitting' | 'lying';

export interface FloorView {
  /** A character a tile: its height in units, 0-9 and a-w, or x for none. */
  rows: string[];
  entry: Spot;
}

/** All that moved in one tick. */
export interface Motion {
  moves: MotionMove[];
}

export interface MotionMove {
  id: string;
  to: Spot;
  /** If absent, walk. */
  way?: MotionMoveWay;
}

export type MotionMoveWay = 'walk' | 'roll' | 'jump';

export interface Map {
  rows: string[];
  legend: string[];
}

export interface ObjectView {
  placed?: boolean;
  /** Its id in the world's files. */
  tag?: string;
  behavior?: ObjectBehavior;
  /** These two are as it is turned. If absent, 1. */
  width?: number;
  /** If absent, 1. */
  depth?: number;
  height?: number;
  surface?: ObjectSurface;
  on_wall?: boolean;
  status?: ObjectStatus;
  locked?: boolean;
  uses_left?: number;
  mode?: number;
  owner?: string;
  team?: Team;
  /** In words, such as "showing 4". */
  state?: string;
  /** What a player has written on it. */
  text?: string;
  colour?: string;
}

export type ObjectBehavior =
  | 'toggle'
  | 'gate'
  | 'one_way_gate'
  | 'dice'
  | 'pressure_plate'
  | 'multi_height'
  | 'roller'
  | 'teleport'
  | 'teleport_tile'
  | 'rentable'
  | 'love_lock'
  | 'mystery_box'
  | 'trophy'
  | 'firework'
  | 'stack_helper'
  | 'post_it'
  | 'sticky_pole'
  | 'mannequin'
  | 'background_toner'
  | 'game_gate'
  | 'game_timer'
  | 'scoreboard'
  | 'banzai_tile'
  | 'banzai_puck'
  | 'banzai_pad'
  | 'freeze_tile'
  | 'freeze_block'
  | 'freeze_exit'
  | 'football'
  | 'football_goal';

export type ObjectStatus = 'default' | 'opened' | 'consumed' | 'broken' | 'unlocked';

export type ObjectSurface = 'walkable' | 'blocked' | 'sit' | 'lay';

export type Team = 'red' | 'green' | 'blue' | 'yellow';

export interface GameView {
  game: string;
  phase: GameViewPhase;
  left_ms: number;
  teams: GameViewTeamScore[];
}

export type GameViewPhase = 'waiting' | 'running' | 'paused';

export interface GameViewTeamScore {
  team: Team;
  score: number;
  players: string[];
}

/** What a player wears, for the look of it. */
export interface Outfit {
  gender?: string;
  accessory?: string;
  coat?: string;
  shirt?: string;
  trousers?: string;
  shoes?: string;
  belt?: string;
}

/** Client to server. Each gets exactly one Reply, in the order sent. */
export interface Request {
  /** Rises with each request of a login, across resumes too. An id is never applied twice. */
  id: number;
  create?: Credentials;
  connect?: Credentials;
  resume?: Resume;
  /** A command as a player would type it. */
  line?: string;
  action?: Action;
}

export interface Credentials {
  name: string;
  password: string;
}

export interface Resume {
  name: string;
  token: string;
}

/** A command that needs no parsing. Things are named by id or by words of their name. */
export interface Action {
  verb: string;
  target?: string;
  /** The container or player after `in`, `from` or `to`. */
  other?: string;
  text?: string;
  /** Part of a stack. */
  quantity?: number;
  x?: number;
  y?: number;
  /** A direction. */
  facing?: string;
}

export interface ServerMessage {
  hello?: Hello;
  reply?: Reply;
  event?: Event;
}

/** The first message on every connection. */
export interface Hello {
  protocol: number;
  world: string;
  greeting?: string;
}

export type Code =
  | 'ok'
  | 'bad_request'
  | 'unknown_verb'
  | 'not_logged_in'
  | 'password_needed'
  | 'bad_credentials'
  | 'name_taken'
  | 'rate_limited'
  | 'not_found'
  | 'not_allowed'
  | 'full'
  | 'unavailable'
  | 'busy'
  | 'already_handled';

/** The acknowledgement: it follows the commit, and the events that the request caused. */
export interface Reply {
  id: number;
  code: Code;
  /** For the player to read. */
  message?: string;
  /** After a change of password: the resume token from now on. */
  token?: string;
  /** The request has begun a walk, whose end an occurrence will tell. */
  walking?: boolean;
  welcome?: Welcome;
  room?: RoomView;
  inspection?: Inspection;
  inventory?: Inventory;
  who?: Who;
  help?: Help;
  score?: Score;
  wares?: Wares;
  time?: WorldTime;
  map?: Map;
  catalogue?: Catalogue;
  channels?: ChatChannels;
}

export interface Welcome {
  /** The character's id. */
  player: string;
  name: string;
  token: string;
  /** The highest id handled so far in this login. */
  last_request: number;
}

export type Kind = 'player' | 'item' | 'creature' | 'npc';

export type Role = 'minion' | 'brute' | 'boss' | 'artillery' | 'healer' | 'controller';

/** How far a fighter stands from the thick of a room's fight. */
export type Band = 'engaged' | 'near' | 'far';

export type Slot =
  | 'wielded'
  | 'shield'
  | 'held'
  | 'head'
  | 'neck'
  | 'body'
  | 'back'
  | 'arms'
  | 'wrists'
  | 'hands'
  | 'finger'
  | 'waist'
  | 'legs'
  | 'feet';

export type DoorStatus = 'open' | 'closed' | 'locked';

export type DayPart = 'dawn' | 'morning' | 'afternoon' | 'dusk' | 'night';

/** Hints for a client that draws. World files give them too. */
export interface Art {
  /** A lower-case word. Of a room, its floor's material. */
  shape?: string;
  /** These two reach clients as #rrggbb. Of a room, they are */
  colour?: string;
  /** its floor's and its walls'. */
  accent?: string;
  /** In a world file, a path from that file. To clients, a URL's path. */
  image?: string;
}

export interface Thing {
  id: string;
  kind: Kind;
  name: string;
  template?: string;
  /** If absent, 1. */
  quantity?: number;
  /** Whoever or whatever has it; absent on the floor. */
  holder?: string;
  /** Present for containers. */
  capacity?: number;
  /** It cannot be picked up. */
  fixed?: boolean;
  /** A sentence for it lying or standing in a room. */
  on_floor?: string;
  /** Its name, such as "keen". */
  modifier?: string;
  durability?: number;
  durability_max?: number;
  /** Where it is worn or wielded, or could be. */
  slot?: Slot;
  equipped?: boolean;
  currency?: boolean;
  /** The player who alone may take it, for a while. */
  claimant?: string;
  /** Present for players and creatures. */
  vitals?: Vitals;
  shop?: boolean;
  /** A player who is still here only because of a fight. */
  link_lost?: boolean;
  /** In a room with a floor, if nothing holds it. */
  at?: Spot;
  /** Present for furniture, and for what can be used. */
  object?: ObjectView;
  /** These two are a player's. */
  team?: Team;
  outfit?: Outfit;
  art?: Art;
}

export interface Vitals {
  hp: number;
  hp_max: number;
  /** If absent, far. */
  band?: Band;
  /** If absent, observing. */
  stance?: VitalsStance;
  target?: string;
  /** Their names. */
  statuses: string[];
  role?: Role;
  /** Nobody can attack it. */
  protected?: boolean;
}

export type VitalsStance =
  | 'observing'
  | 'fighting'
  | 'supporting'
  | 'disengaging'
  | 'exposed'
  | 'pinned'
  | 'staggered';

export interface ExitView {
  direction: string;
  to: string;
  door?: DoorStatus;
  /** That of the room that it leads to. */
  number?: number;
}

export interface RoomView {
  id: string;
  name: string;
  zone?: string;
  description?: string;
  exits: ExitView[];
  /** Players, the viewer included, then creatures, then the floor. */
  things: Thing[];
  floor?: FloorView;
  /** Of the background, as a toner has set it. */
  colour?: string;
  game?: GameView;
  art?: Art;
  /** Lasting and unique, for mappers that need an integer. */
  number?: number;
  zone_name?: string;
  /** Such as "forest". */
  environment?: string;
}

/** A closer look at a thing, an exit or a detail of the room. */
export interface Inspection {
  thing?: Thing;
  description?: string;
  contents: Thing[];
}

export interface Inventory {
  /** A container comes before what it holds. */
  things: Thing[];
}

export interface Score {
  player: Thing;
  level: number;
  experience: number;
  next_level_at?: number;
  accuracy: number;
  dodge: number;
  critical: number;
  damage_min: number;
  damage_max: number;
  swing_ms: number;
  armour: number;
  kills: number;
  deaths: number;
  equipment: Thing[];
  money: Money[];
}

export interface Money {
  currency: string;
  name: string;
  amount: number;
}

export interface Wares {
  keeper: Thing;
  /** What the player has of the shop's currency. */
  purse: Money;
  wares: WaresWare[];
}

export interface WaresWare {
  template: string;
  name: string;
  price: number;
  art?: Art;
}

export interface WorldTime {
  day: number;
  hour: number;
  minute: number;
  part: DayPart;
}

/** Rooms, objects, offers or scores. */
export interface Catalogue {
  title: string;
  lines: CatalogueLine[];
  /** Present if the lines stop short of it. */
  total?: number;
  /** Of a trade: what `accept` takes. */
  round?: number;
}

export interface CatalogueLine {
  id?: string;
  text: string;
}

export interface Who {
  /** Sorted; may stop short of `total`. */
  names: string[];
  total: number;
}

export interface HelpEntry {
  usage: string;
  summary: string;
}

export interface Help {
  entries: HelpEntry[];
}

export interface Event {
  snapshot?: Snapshot;
  arrived?: Passage;
  left?: Passage;
  said?: Speech;
  emoted?: Speech;
  told?: Speech;
  item?: ItemChange;
  announcement?: string;
  notice?: string;
  goodbye?: Goodbye;
  occurrence?: Occurrence;
  motion?: Motion;
  chat?: Chat;
}

/** Replaces all that the client knew. Later events apply to it, in order. */
export interface Snapshot {
  room: RoomView;
  inventory: Inventory;
}

export interface Passage {
  player: string;
  name: string;
  way: PassageWay;
  /** This room's exit towards the other room, if it has one. */
  direction?: string;
  /** The player who arrives. */
  thing?: Thing;
}

export type PassageWay = 'walk' | 'teleport' | 'sleep';

/** Anything else that happens in a room, in words and as changes to what the client knows. */
export interface Occurrence {
  /** Such as "hit"; docs/protocol.md lists them. */
  kind: string;
  actor?: string;
  target?: string;
  thing?: string;
  amount?: number;
  /** As bystanders read it. Absent if there is nothing to say. */
  text?: string;
  /** These two are absent if `text` will do, */
  actor_text?: string;
  /** or if nobody reads them. */
  target_text?: string;
  /** New, or in a new state. */
  updated: Thing[];
  /** No longer here, with all that they hold. */
  removed: string[];
  /** In a new state. */
  exits: ExitView[];
  /** Of a signal, a variable or a phase. */
  key?: string;
  game?: GameView;
  /** JSON, from a script. */
  data?: string;
}

export interface Speech {
  player: string;
  name: string;
  text: string;
}

/** A line on a world-wide channel. The speaker gets it too. */
export interface Chat {
  channel: string;
  player: string;
  name: string;
  text: string;
}

/**
 * Answers `channels`. The actions `join` and `leave` take a name as `target`, and `channel` takes
 * a name as `target` and a line as `text`.
 */
export interface ChatChannels {
  entries: ChatChannelsEntry[];
}

export interface ChatChannelsEntry {
  name: string;
  description?: string;
  joined: boolean;
  /** What to type before a line. */
  command: string;
}

export interface ItemChange {
  cause: ItemChangeCause;
  /** Who did it; absent for APPEAR. */
  player?: Thing;
  /** What moved, with the quantity that moved and its new holder. */
  thing: Thing;
  /** The container or the receiving player. */
  other?: Thing;
  /** New state: the thing, what is in it, and stacks split or joined. */
  updated: Thing[];
  /** Ids that no longer exist. */
  removed: string[];
}

export type ItemChangeCause = 'get' | 'drop' | 'put' | 'give' | 'junk' | 'appear';

/** The last message before the server closes the connection. */
export interface Goodbye {
  reason: GoodbyeReason;
  message: string;
}

export type GoodbyeReason =
  | 'quit'
  | 'replaced'
  | 'kicked'
  | 'shutdown'
  | 'timed_out'
  | 'refused'
  | 'banned';
