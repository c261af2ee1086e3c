// A person's body, posed in three dimensions so that it can face any of the eight ways.
/** @import { Mark, Picture, Point, Vector } from './types.js' */
/** @import { Dress } from './wardrobe.js' */
import { shade } from './colour.js';
import { head } from './head.js';
import { cord, ellipse, hull, line, oval, pictureOf, shift, solid } from './marks.js';
import { shadow } from './parts.js';
import { project, turnTo } from './projection.js';

/** @typedef {'standing' | 'walking' | 'sitting' | 'lying'} Pose */

const HIP = 15;
const SHOULDER = 28;
const HEAD = 40;
const STRIDE = 6;
/** One who lies is centred on this height of their body. */
const MIDDLE = 22;

/** @type {Record<Pose, (place: Vector) => Vector>} */
const CARRIAGE = {
  standing: (place) => place,
  walking: (place) => place,
  sitting: ([x, y, z]) => [x, y - 1, z - HIP + 2],
  lying: ([x, y, z]) => [x, MIDDLE - z, y + 4],
};

/** @type {(dress: Dress, at: (place: Vector) => Point, leg: Vector[]) => Mark[]} */
function legMarks({ trousers, shoes }, at, leg) {
  const [x, y, z] = leg[leg.length - 1];
  return [
    ...cord(leg.map(at), trousers, 5),
    ...cord([at([x, y, z - 1]), at([x, y + 2.4, z - 1])], shoes, 4.4),
  ];
}

/** @type {(dress: Dress, at: (place: Vector) => Point, arm: Vector[]) => Mark[]} */
function armMarks({ coat, shirt, skin }, at, arm) {
  const [x, y] = at(arm[arm.length - 1]);
  return [...cord(arm.map(at), shade(coat ?? shirt, -0.06), 3.8), oval(x, y + 1, 2.3, 2.3, skin)];
}

/** @type {(dress: Dress, at: (place: Vector) => Point, away: boolean) => Mark[]} */
function torsoMarks({ coat, shirt, belt }, at, away) {
  const hem = coat ? HIP - 3 : HIP + 1;
  /** @type {Vector[]} */
  const joints = [[-2.4, 0, hem], [2.4, 0, hem], [-2.2, 0, SHOULDER - 1], [2.2, 0, SHOULDER - 1]];
  const body = hull(joints.map(at).flatMap(([x, y]) => ellipse(x, y, 5, 3.8)));
  const [x, y] = at([0, 0, HIP + 1.5]);
  return [
    solid(body, coat ?? shirt),
    ...(coat && !away ? [line([at([0, 3, SHOULDER]), at([0, 3, HIP + 1])], shirt, 3)] : []),
    ...(belt ? [line(`${x - 6},${y} ~${x},${y + 3} ${x + 6},${y}`, belt, 2)] : []),
  ];
}

/**
 * @param {Dress} dress
 * @param {{ pose: Pose, heading: number, phase: number }} stance `phase` is of a walk's two steps.
 * @returns {Picture}
 */
export function personPicture(dress, { pose, heading, phase }) {
  const turn = turnTo(heading);
  const swing = pose === 'walking' ? Math.sin(phase * 2 * Math.PI) : 0;
  const bob = -Math.abs(swing) * 1.2;
  /** @type {(place: Vector) => Point} */
  const at = ([x, y, z]) => project(turn(CARRIAGE[pose]([x, y, z + bob])));
  const [across, towards] = project(turn([0, 1, 0]));
  const away = towards < -0.01 && pose !== 'lying';
  const sitting = pose === 'sitting';
  const [far, near] = project(turn([1, 0, 0]))[1] > 0 ? [-1, 1] : [1, -1];
  /** @type {(side: number) => Mark[]} */
  const leg = (side) => {
    const [x, step] = [side * 2.6, side * swing * STRIDE];
    return legMarks(
      dress,
      at,
      sitting
        ? [[x, 0, HIP], [x, 9, HIP], [x, 10, HIP - 7]]
        : [[x, 0, HIP], [x, step * 0.6 + 0.4, 9], [x, step, 3.4 - bob]],
    );
  };
  /** @type {(side: number) => Mark[]} */
  const arm = (side) => {
    const reach = sitting ? 5 : -side * swing * STRIDE * 0.8;
    return armMarks(dress, at, [[side * 5.2, 0, SHOULDER - 1], [side * 6.4, reach, HIP + 4]]);
  };
  const legs = [...leg(far), ...leg(near)];
  const lap = sitting && !away;
  const gaze = {
    across: pose === 'lying' ? 0 : across / Math.SQRT2,
    away,
    asleep: pose === 'lying',
  };
  return pictureOf([
    ...(sitting || pose === 'lying' ? [] : shadow(12).marks(turn)),
    ...arm(far),
    ...(lap ? [] : legs),
    ...torsoMarks(dress, at, away),
    ...(lap ? legs : []),
    ...arm(near),
    ...shift(head(dress, gaze), at([0, 0, HEAD])),
  ]);
}
