// A stand-in for another server: it drops a cow and logs each change for `retick ingest`.
//
//   node tools/ingest/falling.mjs [GRAVITY] | retick ingest -o falling.rtk

import process from "node:process";

const GRAVITY_BLOCKS_PER_TICK = Number(process.argv[2] ?? 0.08);
const DRAG = 0.98;
const LAST_TICK = 40;
const COW = 1;

/** @param {{tick: number} & Record<string, unknown>} line */
function emit(line) {
  process.stdout.write(`${JSON.stringify(line)}\n`);
}

/**
 * Logs a write. Writing the value that a field already has is harmless.
 * @param {number} tick
 * @param {string} field
 * @param {unknown} value `null` deletes the field
 * @param {string} cause
 */
function write(tick, field, value, cause) {
  emit({ tick, entity: COW, field, new: value, cause });
}

let height = 10;
let speed = 0;
emit({ tick: 0, entity: COW, spawn: "minecraft:cow", name: "daisy" });
write(0, "position", [0.5, height, 0.5], "input spawn");

for (let tick = 1; tick <= LAST_TICK && height > 1; tick++) {
  speed = (speed - GRAVITY_BLOCKS_PER_TICK) * DRAG;
  height = Math.max(1, height + speed);
  write(tick, "position", [0.5, Math.fround(height), 0.5], "system gravity");
  if (height === 1) {
    write(tick, "onGround", true, "system collision");
    emit({ tick, entity: COW, occurrence: "land", data: { speed } });
  }
}
emit({ tick: LAST_TICK });
