// What the page uses of the API. messages/admin.proto has the rest of each message.

/** A node's gauges, and its rates a second. What is not known is absent. */
export type NodeFigures = Partial<Record<string, number>>;

export interface Sample {
  at_ms: number;
  shards: Record<string, NodeFigures>;
  gateways: Record<string, NodeFigures>;
}

export interface Shard {
  shard: number;
  state: 'up' | 'down' | 'drained';
  running: boolean;
  rooms: number;
  loaded: number;
  players: number;
  queued: number;
  mail: number;
  unsaved_bytes: number;
  leaving: number;
  trouble?: string;
}

export interface Gateway {
  gateway: string;
  state: 'up' | 'down' | 'gone';
  connections: number;
  players: number;
  web?: string;
  trouble?: string;
}

export interface RoomWork {
  room: string;
  players: number;
  queued: number;
  messages: number;
  turns: number;
  busy_ns: number;
  longest_turn_ns: number;
}

export interface Status {
  world: string;
  etcd: 'none' | 'in_touch' | 'cut_off';
  players: number;
  rooms: number;
  rooms_loaded: number;
  shards: Shard[];
  gateways: Gateway[];
  stats: { workers: { shard: number; recent?: { span_ms: number; rooms: RoomWork[] } }[] };
}

export interface Figures {
  now_ms: number;
  heard_at_ms: number;
  trouble: string | null;
  status: Status;
  samples: Sample[];
}

export interface Player {
  name: string;
  room: string;
  shard: number;
}

export interface Room {
  id: string;
  name?: string;
  zone: string;
}

export interface LogEntry {
  given_at_ms: number;
  who?: string;
  tool?: string;
  command?: string;
  outcome: string;
}

/** The body of a reply, which the inspector shows whatever its fields. */
export type Report = Record<string, any>;

export type Content = Node | string;

export interface Column<Row> {
  title: string;
  cell: (row: Row) => Content | Content[];
  /** Classes: `right`, `prose`, or `minor` for what a phone leaves out. */
  style?: string;
}

export interface Series {
  label: string;
  colour: string;
  read: (sample: Sample) => number | undefined;
}
