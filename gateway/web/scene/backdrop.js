// The sky, the walls and the floor, painted once and kept until the view leaves what was painted.
/** @import { Camera } from './camera.js' */
/** @import { Stamps } from './paint.js' */
/** @import { Setting } from './setting.js' */
/** @import { Point } from './types.js' */
import { mix, NIGHT, parseColour, shade } from './colour.js';
import { blankCanvas } from './paint.js';
import { overlap, shiftBounds } from './projection.js';

/** Device pixels that are painted beyond each edge of the view. */
const MARGIN = 192;
const INDOOR_SKY = '#212c3e';

export class Backdrop {
  #sky = blankCanvas(1, 1);
  #skyKey = '';
  #ground = blankCanvas(1, 1);
  #groundKey = '';
  /** @type {Point} The camera's offset when the ground was painted. */
  #offset = [0, 0];
  #setting;

  /** @param {Setting} setting */
  constructor(setting) {
    this.#setting = setting;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   * @param {Stamps} stamps
   * @param {string | undefined} toner The colour that a toner has given the room.
   */
  paint(context, camera, stamps, toner) {
    const { width, height } = context.canvas;
    const { material, accent } = this.#setting;
    const sky = parseColour(toner) ?? (material.walls ? INDOOR_SKY : accent);
    if (this.#skyKey !== `${width} ${height} ${sky}`) {
      this.#skyKey = `${width} ${height} ${sky}`;
      this.#paintSky(width, height, sky);
    }
    const key = `${width} ${height} ${camera.scale}`;
    const { offset } = camera;
    const strayed = offset.some((value, axis) => Math.abs(value - this.#offset[axis]) > MARGIN);
    if (strayed || key !== this.#groundKey) {
      this.#groundKey = key;
      this.#offset = offset;
      this.#paintGround(width + 2 * MARGIN, height + 2 * MARGIN, camera.scale, stamps);
    }
    const [x, y] = offset.map((value, axis) => value - this.#offset[axis] - MARGIN);
    context.drawImage(this.#sky.canvas, 0, 0);
    context.drawImage(this.#ground.canvas, x, y);
  }

  /** @type {(width: number, height: number, colour: string) => void} */
  #paintSky(width, height, colour) {
    this.#sky = blankCanvas(width, height);
    const [x, y] = [width / 2, height / 2];
    const light = this.#sky.createRadialGradient(x, y, 0, x, y, Math.hypot(x, y));
    light.addColorStop(0, shade(colour, 0.08));
    light.addColorStop(1, mix(colour, NIGHT, 0.7));
    this.#sky.fillStyle = light;
    this.#sky.fillRect(0, 0, width, height);
  }

  /** @type {(width: number, height: number, scale: number, stamps: Stamps) => void} */
  #paintGround(width, height, scale, stamps) {
    this.#ground = blankCanvas(width, height);
    const [x, y] = this.#offset.map((value) => value + MARGIN);
    const view = {
      left: -x / scale,
      top: -y / scale,
      right: (width - x) / scale,
      bottom: (height - y) / scale,
    };
    for (const { picture, origin } of this.#setting.scenery) {
      if (overlap(shiftBounds(picture.bounds, origin), view)) {
        stamps.stamp(this.#ground, picture, [origin[0] * scale + x, origin[1] * scale + y]);
      }
    }
  }
}
