// The library's interface. The type checker holds the modules beside this file to it.
import type { Action, Code, Event, Hello, Reply, RoomView, Thing, Welcome } from './protocol.js';

export type * from './protocol.js';

/** `open` is connected but not logged in. */
export type Status = 'connecting' | 'open' | 'playing' | 'reconnecting' | 'closed';

/** What `resume` takes. The token is as good as the password while it lasts. */
export interface Session {
  name: string;
  token: string;
}

/** What the library needs of a WebSocket. Browsers' and npm's `ws` both have it. */
export interface Socket {
  send(text: string): void;
  close(): void;
  terminate?(): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
  addEventListener(type: 'close', listener: () => void): void;
  addEventListener(type: 'error', listener: (event: object) => void): void;
}

export interface Options {
  /** Needed where there is no global one, as in Node before 22. */
  WebSocket?: new (url: string, subprotocol: string) => Socket;
  /** A link that is silent for this long is probed, and has as long to answer. 15,000. */
  patienceMs?: number;
  /** The longest wait before the first try to reconnect. It doubles with each failure. 250. */
  retryFirstMs?: number;
  /** Where the doubling stops. 10,000. */
  retryMaxMs?: number;
  /** Is given whatever a listener throws. `console.error` by default. */
  onListenerError?: (error: unknown) => void;
}

/** What a listener is given, by the name that it listens for. */
export interface Events extends Required<Event> {
  /** Every event, after the state has taken it. */
  event: Event;
  /** The status has changed. */
  status: Status;
  /** The state has changed. */
  change: State;
}

/** A reply whose code is not `ok`. */
export class Refusal extends Error {
  constructor(reply: Reply);
  readonly code: Code;
  readonly reply: Reply;
}

/** No reply will come. */
export class Disconnected extends Error {
  constructor(message: string, wasSent?: boolean);
  readonly code: 'disconnected';
  /** If so, the request may have been carried out. */
  readonly wasSent: boolean;
}

/** What the player can see. A thing that changes is replaced, so an old one stays as it was. */
export class State {
  /** Null until a login. */
  room: RoomView | null;
  /** The player's id. */
  me: string | null;
  /** The room's and the inventory's, by id. */
  readonly things: Map<string, Thing>;
  /** What a container or the player holds directly. */
  heldBy(id: string): Thing[];
  /** What the player holds directly. */
  inventory(): Thing[];
  /** Those in the room, this player too. */
  players(): Thing[];
  /** Returns whether the event was of a kind that changes anything. */
  apply(event: Event): boolean;
  clear(): void;
}

/** Each request resolves if its reply is `ok`, and else rejects with a Refusal or Disconnected. */
export class Client {
  constructor(url: string | URL, options?: Options);
  readonly status: Status;
  readonly state: State;
  /** Null before a login, and once the token is known to have ended. */
  readonly session: Session | null;
  /** The server's latest greeting. */
  readonly hello: Hello | null;
  /** Why the link or the login was last lost. A login clears it. */
  readonly reason: Refusal | Disconnected | null;

  /** Tries once. After it has succeeded, the client reconnects by itself. */
  connect(): Promise<Hello>;
  create(name: string, password: string): Promise<Welcome>;
  login(name: string, password: string): Promise<Welcome>;
  resume(session: Session): Promise<Welcome>;
  /** A command as a player would type it. */
  line(text: string): Promise<Reply>;
  act(action: Action): Promise<Reply>;
  /** Returns a function that removes the listener. */
  on<Name extends keyof Events>(name: Name, listener: (value: Events[Name]) => void): () => void;
  /** Drops the link and all unanswered requests. The token stays good; `quit` ends it. */
  close(): void;
}
