// The recording, as `src/commands/view` packed it. Ticks count from the page's first.

/**
 * @typedef {{ticks: ArrayLike<number>, causes: ArrayLike<number>, values: any[], packed?: number[], columns?: Float32Array[]}} Track
 * @typedef {{id: string | null, name: string | null, kind: string, born: number, gone: [number, string] | null, width: Track, fields: Record<string, Track>}} Subject
 * @typedef {[tick: number, id: string | null, name: string, data: any, cause: number]} Occurrence
 * @typedef {{name: string, last: number, causes: string[], subjects: Subject[], occurrences: Occurrence[], byId: Map<string | null, Subject>}} Run
 * @typedef {{dimension: string, x: number, z: number, width: number, height: number, ceiling: number, palette: string[], columns: number, changes: number[][], words: Uint32Array}} Blocks
 * @typedef {{entity?: number, name?: string, block?: number[], field: string, a: any, b: any, causeA: string | null, causeB: string | null}} Finding
 * @typedef {{since: number, until: number, notes: string[], runs: Run[], maps: Blocks[], report: {same: boolean, tick: number, differences: Finding[]} | null}} Page
 */

/**
 * What the reader has chosen. `selected` is an entity's id, or null for the world.
 * @typedef {{page: Page, tick: number, selected: string | null, plotted: string | null, dimension: string}} View
 * @typedef {(change: Partial<View>, reveal?: boolean) => void} Go
 */

/** @param {string} base64 @returns {Promise<Page>} */
export async function unpack(base64) {
  const text = atob(base64);
  const zipped = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const stream = new Blob([zipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const start = 4 + new DataView(bytes.buffer).getUint32(0, true);
  /** @type {Page} */
  const page = JSON.parse(new TextDecoder().decode(bytes.subarray(4, start)));
  const plane = (bytes.length - start) / 4;

  /** @param {number} offset @param {number} length */
  const words = (offset, length) => {
    let sum = 0;
    return new Uint32Array(length).map((_, index) => {
      const at = start + offset + index;
      const word = bytes[at] | (bytes[at + plane] << 8) | (bytes[at + 2 * plane] << 16) | (bytes[at + 3 * plane] << 24);
      sum = (sum + ((word >>> 1) ^ -(word & 1))) | 0;
      return sum;
    });
  };
  for (const map of page.maps) map.words = words(map.columns, map.width * map.height);
  for (const run of page.runs) {
    run.byId = new Map(run.subjects.map((subject) => [subject.id, subject]));
    for (const subject of run.subjects) {
      // An ingested log may have a field called `constructor`.
      Object.setPrototypeOf(subject.fields, null);
      for (const track of Object.values(subject.fields)) {
        if (!track.packed) continue;
        const [offset, length, width] = track.packed;
        const lists = Array.from({ length: width + 2 }, (_, list) => words(offset + list * length, length));
        [track.ticks, track.causes] = lists;
        track.columns = lists.slice(2).map((list) => new Float32Array(list.buffer));
      }
    }
  }
  return page;
}

/** The last index whose tick is at most `tick`, or -1. @param {number} length @param {(index: number) => number} tickAt @param {number} tick */
export function lastUpTo(length, tickAt, tick) {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (tickAt(middle) <= tick) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** @param {Track} track @param {number} tick */
export const indexAt = (track, tick) => lastUpTo(track.ticks.length, (index) => track.ticks[index], tick);

/** @param {Track} track @param {number} index @returns {any} */
export function valueOf(track, index) {
  if (index < 0) return null;
  return track.columns ? track.columns.map((column) => column[index]) : track.values[index];
}

/** @param {Track | undefined} track @param {number} tick */
export const valueAt = (track, tick) => (track ? valueOf(track, indexAt(track, tick)) : null);

/** @param {Run} run @param {Subject} subject @param {number} tick */
export const isPresent = (run, subject, tick) =>
  subject.born <= tick && tick <= run.last && !(subject.gone && subject.gone[0] <= tick);

/** @param {any} value @returns {value is number[]} */
export const isPoint = (value) => Array.isArray(value) && value.length === 3 && value.every(Number.isFinite);

/** @param {Run} run @param {number} tick */
export function occurrencesAt({ occurrences }, tick) {
  const upTo = (/** @type {number} */ last) => lastUpTo(occurrences.length, (index) => occurrences[index][0], last) + 1;
  return occurrences.slice(upTo(tick - 1), upTo(tick));
}

/** @param {string} name */
export const short = (name) => name.replace(/^minecraft:/, "");

/** @param {Subject} subject */
export const labelOf = (subject) => (subject.id === null ? "World" : (subject.name ?? `${short(subject.kind)} #${subject.id}`));

/** @param {Occurrence} occurrence */
export const titleOf = ([, , name, data]) => (name === "event" && data?.event ? String(data.event) : name);

/** A value as `retick state` prints it: an f32 in the fewest digits that give it back. @param {any} value @returns {string} */
export function shown(value) {
  if (value === null || value === undefined) return "absent";
  if (Array.isArray(value)) return `[${value.map(shown).join(", ")}]`;
  if (typeof value === "object") return `{${Object.entries(value).map(([key, each]) => `${key}: ${shown(each)}`).join(", ")}}`;
  if (typeof value !== "number" || Number.isInteger(value) || Math.fround(value) !== value) return String(value);
  let digits = 1;
  while (Math.fround(Number(value.toPrecision(digits))) !== value) digits += 1;
  return String(Number(value.toPrecision(digits)));
}
