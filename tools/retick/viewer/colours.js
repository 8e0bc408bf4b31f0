export const COLOURS = { accent: "#5cc8ff", other: "#ff7ad9", alert: "#ffb454", harm: "#ff5d5d", dim: "#8f9bb0", line: "#2e3748", ink: "#10141a" };

/** @type {[RegExp, number][]} The first that matches a block's name gives its colour. */
const BLOCK_COLOURS = [
  [/water|kelp|seagrass|bubble/, 0x3567b5],
  [/lava|fire|magma/, 0xe2671f],
  [/leaves|vine|cactus|bamboo$|moss/, 0x2f5f33],
  [/grass_path|farmland|dirt|mud|podzol|soul_s/, 0x75573a],
  [/grass|fern|wheat|carrots|potatoes|sapling|bush/, 0x4b7541],
  [/glass|ice/, 0x93bccc],
  [/snow|quartz|white|calcite|diorite/, 0xd5dae0],
  [/red_sand|terracotta|copper|granite|brick_block/, 0xa2634a],
  [/sand|end_stone|hay|birch/, 0xc7b784],
  [/netherrack|nether_brick|crimson|red_|bed$/, 0x873a3a],
  [/obsidian|deepslate|blackstone|basalt|bedrock|coal/, 0x36373f],
  [/log|wood|planks|fence|oak|spruce|jungle|acacia|door|chest|ladder|barrel/, 0x94713f],
  [/stone|ore|andesite|gravel|tuff|iron|clay|rail/, 0x7b7f85],
];
const KIND_COLOURS = ["#ffe08a", "#ff8f70", "#8fe3ff", "#c9a7ff", "#b6f59a", "#f5f5f5", "#ffb3c7", "#7fe8cf", "#e8c39e", "#9db4ff"];

/** Red, green and blue. @param {string} name */
export function blockColour(name) {
  const hash = [...name].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) | 0, 7);
  const colour = BLOCK_COLOURS.find(([pattern]) => pattern.test(name))?.[1] ?? (hash & 0x3f3f3f) + 0x606060;
  return [colour >> 16, (colour >> 8) & 255, colour & 255];
}

/** @type {Map<string, string>} */
const kindColours = new Map();

/** Types take their colours in the order in which they are first asked for. @param {string} kind */
export function kindColour(kind) {
  const colour = kindColours.get(kind) ?? KIND_COLOURS[kindColours.size % KIND_COLOURS.length];
  kindColours.set(kind, colour);
  return colour;
}
