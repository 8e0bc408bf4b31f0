import { blockColour } from "./colours.js";
import { lastUpTo, short } from "./data.js";

/** A dimension's blocks as a picture with a pixel for each column, lit from the north-west. */
export class Terrain {
  /** @param {import("./data.js").Blocks} blocks */
  constructor(blocks) {
    this.blocks = blocks;
    this.words = blocks.words;
    this.applied = -2;
    this.picture = new OffscreenCanvas(blocks.width, blocks.height);
  }

  /** @param {number} tick */
  pictureAt(tick) {
    const { changes, words } = this.blocks;
    const last = lastUpTo(changes.length, (index) => changes[index][0], tick);
    if (last !== this.applied) {
      this.applied = last;
      this.words = words.slice();
      for (const [, column, word] of changes.slice(0, last + 1)) this.words[column] = word;
      this.paint();
    }
    return this.picture;
  }

  /** @param {number} x @param {number} z */
  describe(x, z) {
    const { blocks } = this;
    const [across, down] = [Math.floor(x) - blocks.x, Math.floor(z) - blocks.z];
    const word = across >= 0 && across < blocks.width ? this.words[down * blocks.width + across] : 0;
    const cell = [Math.floor(x), word ? blocks.ceiling - (word & 255) : "·", Math.floor(z)].join(", ");
    return word ? `${cell}  ${short(blocks.palette[word >>> 8])}` : cell;
  }

  paint() {
    const { width, height, palette } = this.blocks;
    const colours = palette.map(blockColour);
    const image = new ImageData(width, height);
    this.words.forEach((word, index) => {
      if (!word) return;
      const above = (/** @type {number} */ other) => Math.sign(((this.words[other] || word) & 255) - (word & 255));
      const grain = ((Math.imul(index ^ (index >> 3), 0x9e3779b1) >>> 29) - 3.5) * 0.008;
      const light = 1 + 0.11 * (above(index - width) + above(index - 1)) + grain;
      const [red, green, blue] = colours[word >>> 8];
      image.data.set([red * light, green * light, blue * light, 255], index * 4);
    });
    this.picture.getContext("2d")?.putImageData(image, 0, 0);
  }
}
