// The sky, the walls and the floor, painted once and kept until the view leaves what was painted.
/** @import { Camera } from './camera.js' */
/** @import { Stamps } from './paint.js' */
/** @import { Setting } from './setting.js' */
/** @import { Point } from './types.js' */
import { mix, NIGHT, parseColour, shade } from './colour.js';
import { imageAt } from './images.js';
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
  #onImage;

  /**
   * @param {Setting} setting
   * @param {() => void} onImage
   */
  constructor(setting, onImage) {
    this.#setting = setting;
    this.#onImage = onImage;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   * @param {Stamps} stamps
   * @param {string | undefined} toner The colour that a toner has given the room.
   */
  paint(context, camera, stamps, toner) {
    const { width, height } = context.canvas;
    const { material, accent, image: url } = this.#setting;
    const image = url && !toner ? imageAt(url, this.#onImage) : undefined;
    const sky = parseColour(toner) ?? (material.walls ? INDOOR_SKY : accent);
    const skyKey = `${width} ${height} ${sky} ${Boolean(image)}`;
    if (skyKey !== this.#skyKey) {
      this.#skyKey = skyKey;
      this.#paintSky(width, height, sky, image);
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

  /** @type {(width: number, height: number, colour: string, image?: HTMLImageElement) => void} */
  #paintSky(width, height, colour, image) {
    this.#sky = blankCanvas(width, height);
    const [x, y] = [width / 2, height / 2];
    const light = this.#sky.createRadialGradient(x, y, 0, x, y, Math.hypot(x, y));
    light.addColorStop(0, shade(colour, 0.08));
    light.addColorStop(1, mix(colour, NIGHT, 0.7));
    this.#sky.fillStyle = light;
    this.#sky.fillRect(0, 0, width, height);
    if (image) {
      const scale = Math.max(width / image.naturalWidth, height / image.naturalHeight);
      const [across, down] = [image.naturalWidth * scale, image.naturalHeight * scale];
      this.#sky.drawImage(image, x - across / 2, y - down / 2, across, down);
    }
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
