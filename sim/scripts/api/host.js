// The door to the Rust host. Everything else in the API goes through here.

/**
 * @typedef {object} Host
 * @property {(name: string, json: string) => string} read
 * @property {(cause: string, name: string, json: string) => string} write
 * @property {(id: number) => boolean} exists
 * @property {(id: number) => Vector | undefined} position
 * @property {(path: string) => (id: number) => number | undefined} numberReader
 * @property {(path: string) => string | undefined} text A file of the pack.
 * @property {(name: string) => string} surface
 * @property {() => number} random
 * @property {(name: string) => void} charge Says which function `record --profile` counts the time for.
 * @property {() => void} runJobs
 * @property {Record<string, (...numbers: number[]) => number>} math
 * @property {string} pack
 */

/** @type {Host} */
export const host = Reflect.get(globalThis, "retickHost");
Reflect.deleteProperty(globalThis, "retickHost");

// A pack may replace the members of `JSON`.
export const { parse, stringify } = JSON;

/** @type {{name: string, entry: string, versions: Record<string, string>, scripts: string[]}} */
export const pack = parse(host.pack);

export const clock = { tick: 0 };

/**
 * @param {string} name
 * @param {object} [given]
 * @returns {any}
 */
export function read(name, given = {}) {
  const { value, refusal } = parse(host.read(name, stringify(given)));
  if (refusal !== undefined) throw new Error(refusal);
  return value;
}

/**
 * A function that is asked once for each argument.
 * @template T
 * @param {(key: string) => T} find
 * @returns {(key: string) => T}
 */
export function remembered(find) {
  const known = new Map();
  return (key) => {
    if (!known.has(key)) known.set(key, find(key));
    return known.get(key);
  };
}
