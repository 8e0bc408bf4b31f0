// Rays against blocks and entities.
import { OWN } from "../surface.js";
import { occur } from "../writes.js";
import { passesBlockFilter } from "./block-filter.js";
import { HEIGHTS, blockOf, isInWorld, permutationAt } from "./block.js";
import { boundsOf } from "./handles.js";
import { findEntities } from "./query.js";
import { FACES, lengthOf, plus, toDirection, toVector } from "./values.js";

/** A ray with no `maxDistance` ends here, as the game's ends with the loaded chunks. */
const LONGEST_RAY_BLOCKS = 256;
const MAX_RAY_BLOCKS = 1024;
const PANEL_BLOCKS = 1 / 8;
const WHOLE_CELL = [
  [0, 0, 0],
  [1, 1, 1],
];
/** By axis: the face that a ray meets as it goes up that axis, and down it. */
const ENTERED_FACES = [
  ["west", "east"],
  ["down", "up"],
  ["north", "south"],
];

/**
 * How far along a ray it enters a box, and through which face.
 * @param {number[]} from
 * @param {number[]} way Of length 1.
 * @param {number[][]} box
 */
function entryOf(from, way, [min, max]) {
  let [near, far, face] = [-Infinity, Infinity, "up"];
  for (const axis of [0, 1, 2]) {
    if (way[axis] === 0) {
      if (from[axis] < min[axis] || from[axis] > max[axis]) return undefined;
      continue;
    }
    const ends = [(min[axis] - from[axis]) / way[axis], (max[axis] - from[axis]) / way[axis]];
    if (Math.min(...ends) > near) [near, face] = [Math.min(...ends), ENTERED_FACES[axis][way[axis] > 0 ? 0 : 1]];
    far = Math.min(far, Math.max(...ends));
  }
  return near <= far && far > 0 ? { distance: Math.max(near, 0), face } : undefined;
}

/** The box of what hangs on a wall. @param {number[]} way */
const panelFacing = (way) => [
  way.map((it) => (it < 0 ? 1 - PANEL_BLOCKS : 0)),
  way.map((it) => (it > 0 ? PANEL_BLOCKS : 1)),
];

/** @param {Native} permutation @param {Native} options @returns {number[][][]} */
function boxesOf(permutation, options) {
  const { block, boxes } = permutation[OWN];
  if (block.name === "minecraft:air" || !passesBlockFilter(permutation, options)) return [];
  if (boxes.length > 0) return block.name.endsWith("carpet") && !options.includePassableBlocks ? [] : boxes;
  if (/:(flowing_)?(water|lava)$/.test(block.name)) return options.includeLiquidBlocks ? [WHOLE_CELL] : [];
  const wall = /wall_(sign|banner)$/.test(block.name) && Object.values(FACES)[block.states.facing_direction];
  return options.includePassableBlocks ? [wall ? panelFacing(wall) : WHOLE_CELL] : [];
}

/** @param {number[]} direction */
const unit = (direction) => direction.map((it) => it / (lengthOf(direction) || 1));

/**
 * @param {string} dimension
 * @param {number[]} from
 * @param {number[]} direction
 * @param {Native} [options]
 */
export function castAtBlocks(dimension, from, direction, options = {}) {
  const [way, reach] = [unit(direction), options.maxDistance ?? LONGEST_RAY_BLOCKS];
  const at = from.map(Math.floor);
  const exits = way.map((it, axis) => (it === 0 ? Infinity : (at[axis] + (it > 0 ? 1 : 0) - from[axis]) / it));
  for (let travelled = 0; travelled <= reach;) {
    if (way[1] > 0 ? at[1] >= HEIGHTS[dimension].max : at[1] < HEIGHTS[dimension].min) break;
    if (travelled > MAX_RAY_BLOCKS) return void occur("limit", { what: `the length of a ray, ${MAX_RAY_BLOCKS} blocks,` });
    const boxes = isInWorld({ dimension, at }) ? boxesOf(permutationAt({ dimension, at }), options) : [];
    const hits = boxes.flatMap(
      (box) =>
        entryOf(
          from,
          way,
          box.map((corner) => plus(corner, at)),
        ) ?? [],
    );
    const [hit] = hits.sort((a, b) => a.distance - b.distance);
    if (hit && hit.distance <= reach) return { ...hit, at, point: plus(from, way, hit.distance) };
    const axis = exits.indexOf((travelled = Math.min(...exits)));
    at[axis] += Math.sign(way[axis]);
    exits[axis] += 1 / Math.abs(way[axis]);
  }
  return undefined;
}

/** @type {(...given: Parameters<typeof castAtBlocks>) => Native} A `BlockRaycastHit`. */
export function blockFromRay(dimension, from, direction, options) {
  const hit = castAtBlocks(dimension, from, direction, options);
  return (
    hit && {
      block: blockOf(dimension, hit.at),
      face: toDirection(hit.face),
      faceLocation: toVector(plus(hit.point, hit.at, -1)),
    }
  );
}

/**
 * @param {Native} dimension
 * @param {number[]} from
 * @param {number[]} direction
 * @param {Native} [options]
 */
export function entitiesFromRay(dimension, from, direction, options = {}) {
  const { maxDistance = LONGEST_RAY_BLOCKS, includeLiquidBlocks, includePassableBlocks, ...filter } = options;
  const way = unit(direction);
  const hits = findEntities(dimension, filter).flatMap((entity) => {
    const distance = entryOf(from, way, boundsOf(entity))?.distance ?? Infinity;
    return distance <= maxDistance ? [{ entity, distance }] : [];
  });
  hits.sort((a, b) => a.distance - b.distance);
  if (hits.length === 0 || options.ignoreBlockCollision) return hits;
  const blocking = { maxDistance: hits[hits.length - 1].distance, includeLiquidBlocks, includePassableBlocks };
  const wall = castAtBlocks(dimension[OWN], from, way, blocking)?.distance ?? Infinity;
  return hits.filter(({ distance }) => distance <= wall);
}
