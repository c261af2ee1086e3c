// The types that the scene's modules share.
import type { Thing } from '../lib/protocol.js';

export type { Motion, Occurrence, RoomView, Speech, Spot, Thing } from '../lib/protocol.js';

/** A place in the picture, in scene pixels: x runs right and y down. */
export type Point = [number, number];

/** A place in the room, or in a model: x runs east, y south and z up. */
export type Vector = [number, number, number];

export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Tile {
  x: number;
  y: number;
}

/** One stroke of a picture. Text and images fill the parallelogram of their four points. */
export interface Mark {
  points: Point[];
  fill?: string;
  /** Shades the fill from left to right, as on something round. */
  round?: boolean;
  stroke?: string;
  width?: number;
  open?: boolean;
  glow?: string;
  text?: string;
  image?: HTMLImageElement;
  /** Light or shadow, which cannot be clicked. */
  faint?: boolean;
}

export interface Picture {
  marks: Mark[];
  bounds: Bounds;
}

/** Turns a model's coordinates to the way that it faces. */
export type Turn = (place: Vector) => Vector;

/** A solid of a model. */
export interface Part {
  corners: Vector[];
  marks(turn: Turn): Mark[];
  /** It hides whoever is in the model, if it is on the viewer's side. */
  screens?: boolean;
}

/** All that decides how a shape looks. Sizes are those of the model before it is turned. */
export interface Look {
  colour?: string;
  accent?: string;
  width: number;
  depth: number;
  height: number;
  mode: number;
  /** Opened or used. */
  open: boolean;
  locked: boolean;
  /** Not a toggle that is off. */
  on: boolean;
  /** The words or figures that it shows. */
  text: string;
  /** How far its loop has run, from 0 to 1. A shape that asks is animated. */
  phase(): number;
}

export type Shape = (look: Look) => Part[];

/** A thing's pictures: what is behind whoever is in it, and what is before them. */
export interface Figure {
  back: Picture;
  front?: Picture;
  animated: boolean;
}

/** A picture at its place in the room. */
export interface Sprite {
  picture: Picture;
  origin: Point;
  /** The ground that it covers, in room coordinates, and the height of its foot. */
  west: number;
  north: number;
  east: number;
  south: number;
  z: number;
  layer: number;
  thing?: Thing;
  tile?: Tile;
  alpha?: number;
}

export interface Handlers {
  onTile?(x: number, y: number): void;
  onThing?(thing: Thing, click: { secondary: boolean; clientX: number; clientY: number }): void;
  onPlace?(x: number, y: number, heading: number): void;
}
