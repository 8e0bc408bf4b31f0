import { COLOURS, kindColour } from "./colours.js";
import { isPoint, isPresent, labelOf, short, valueAt } from "./data.js";
import { byId, dim, element, freshCanvas, polyline } from "./dom.js";
import { Terrain } from "./terrain.js";

const TRAIL_TICKS = 80;
const HURT_TICKS = 8;
const LEGEND_KINDS = 10;
const MOST_LABELS = 8;

/** @typedef {{subject: import("./data.js").Subject, at: number[], radius: number}} Marker */

/** The world from above: north is up. */
export class WorldMap {
  /** @param {import("./data.js").View} view @param {import("./data.js").Go} go */
  constructor(view, go) {
    this.view = view;
    this.canvas = byId("map", HTMLCanvasElement);
    this.terrains = new Map(view.page.maps.map((blocks) => [blocks.dimension, new Terrain(blocks)]));
    this.camera = { x: 0, z: 0, scale: 16 };
    /** @type {Map<string | null, Marker>[]} */
    this.markers = [];
    let dragged = 0;
    this.canvas.onpointerdown = (event) => {
      dragged = 0;
      this.canvas.setPointerCapture(event.pointerId);
    };
    this.canvas.onpointermove = (event) => {
      if (event.buttons) {
        dragged += Math.hypot(event.movementX, event.movementY);
        this.pan(-event.movementX, -event.movementY);
      }
      const [[x, z], under] = [this.toWorld(event.offsetX, event.offsetY), this.pick(event)];
      const place = this.terrains.get(view.dimension)?.describe(x, z) ?? "";
      byId("pointer", HTMLElement).textContent = under ? `${place}  ·  ${labelOf(under)}` : place;
    };
    this.canvas.onclick = (event) => void (dragged < 4 && go({ selected: this.pick(event)?.id ?? null }));
    this.canvas.onwheel = (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 500), event.offsetX, event.offsetY);
    };
  }

  /** @param {number[]} point */
  toScreen([x, , z]) {
    const { camera, canvas } = this;
    return [(x - camera.x) * camera.scale + canvas.clientWidth / 2, (z - camera.z) * camera.scale + canvas.clientHeight / 2];
  }

  /** @param {number} left @param {number} top */
  toWorld(left, top) {
    const { camera, canvas } = this;
    return [(left - canvas.clientWidth / 2) / camera.scale + camera.x, (top - canvas.clientHeight / 2) / camera.scale + camera.z];
  }

  /** @param {MouseEvent} event */
  pick({ offsetX, offsetY }) {
    const gap = (/** @type {Marker} */ { at, radius }) => Math.hypot(at[0] - offsetX, at[1] - offsetY) - radius;
    const near = this.markers.flatMap((markers) => [...markers.values()]).filter((marker) => gap(marker) < 6);
    return near.sort((one, other) => gap(one) - gap(other))[0]?.subject;
  }

  /** @param {number} right @param {number} down */
  pan(right, down) {
    this.camera.x += right / this.camera.scale;
    this.camera.z += down / this.camera.scale;
    this.draw();
  }

  /** Keeps the point under `left`, `top` where it is. @param {number} factor */
  zoom(factor, left = this.canvas.clientWidth / 2, top = this.canvas.clientHeight / 2) {
    const [x, z] = this.toWorld(left, top);
    this.camera.scale = Math.min(Math.max(this.camera.scale * factor, 0.25), 256);
    const moved = this.toScreen([x, 0, z]);
    this.pan(moved[0] - left, moved[1] - top);
  }

  fit() {
    const blocks = this.terrains.get(this.view.dimension)?.blocks;
    if (!blocks) return;
    const scale = Math.min(this.canvas.clientWidth / (blocks.width - 24), this.canvas.clientHeight / (blocks.height - 24), 48);
    this.camera = { x: blocks.x + blocks.width / 2, z: blocks.z + blocks.height / 2, scale };
  }

  /** Brings a point into sight, near enough to tell entities apart. @param {number[]} point */
  reveal(point) {
    const [left, top] = this.toScreen(point);
    const isInSight = left > 40 && top > 40 && left < this.canvas.clientWidth - 40 && top < this.canvas.clientHeight - 40;
    if (!isInSight || this.camera.scale < 8) this.camera = { x: point[0], z: point[2], scale: Math.max(this.camera.scale, 16) };
  }

  draw() {
    const { pen } = freshCanvas(this.canvas);
    const { page, tick, dimension } = this.view;
    const terrain = this.terrains.get(dimension);
    if (terrain) {
      const { x, z, width, height } = terrain.blocks;
      const [left, top] = this.toScreen([x, 0, z]);
      pen.imageSmoothingEnabled = this.camera.scale < 1;
      pen.drawImage(terrain.pictureAt(tick), left, top, width * this.camera.scale, height * this.camera.scale);
    }
    this.markers = page.runs.map((run) => this.markersOf(run));
    const [own, others] = this.markers;
    for (const marker of own.values()) this.drawAims(pen, marker, own);
    for (const marker of own.values()) this.drawBody(pen, marker);
    for (const marker of others?.values() ?? []) this.drawOther(pen, marker, own.get(marker.subject.id));
    this.drawLabels(pen, own);
    drawLegend(own);
  }

  /** @param {import("./data.js").Run} run */
  markersOf(run) {
    const { tick, dimension } = this.view;
    /** @type {Map<string | null, Marker>} */
    const markers = new Map();
    for (const subject of run.subjects) {
      const position = isPresent(run, subject, tick) && valueAt(subject.fields.position, tick);
      if (!isPoint(position) || (valueAt(subject.fields.dimension, tick) ?? "overworld") !== dimension) continue;
      const radius = Math.max((valueAt(subject.width, tick) * this.camera.scale) / 2, 2.5);
      markers.set(subject.id, { subject, at: this.toScreen(position), radius });
    }
    return markers;
  }

  /** Its trail, its path and its target. @param {CanvasRenderingContext2D} pen @param {Marker} marker @param {Map<string | null, Marker>} markers */
  drawAims(pen, { subject, at }, markers) {
    const { tick, selected } = this.view;
    const isSelected = subject.id === selected;
    if (isSelected) {
      const past = Array.from({ length: TRAIL_TICKS }, (_, ago) => valueAt(subject.fields.position, tick - ago));
      polyline(pen, past.filter(isPoint).map((point) => this.toScreen(point)), "#ffffff55", 3);
    }
    const via = valueAt(subject.fields.path, tick)?.via;
    if (Array.isArray(via) && (isSelected || this.camera.scale >= 4)) {
      const points = via.filter(isPoint).map((point) => this.toScreen(point));
      polyline(pen, [at, ...points], isSelected ? "#fff" : "#ffffff80", isSelected ? 2 : 1, [4, 4]);
      pen.fillStyle = pen.strokeStyle;
      for (const [left, top] of points) pen.fillRect(left - 2, top - 2, 4, 4);
    }
    const target = markers.get(String(valueAt(subject.fields.target, tick)));
    if (target) polyline(pen, [at, target.at], COLOURS.harm, isSelected ? 2 : 1.25);
  }

  /** @param {CanvasRenderingContext2D} pen @param {Marker} marker */
  drawBody(pen, { subject, at, radius }) {
    const { tick, selected } = this.view;
    const health = subject.fields["attribute.health"];
    const isHurt = valueAt(health, tick) < valueAt(health, tick - HURT_TICKS);
    pen.fillStyle = isHurt ? COLOURS.harm : kindColour(subject.kind);
    ring(pen, at, radius, COLOURS.ink, 1.5, true);
    const yaw = (valueAt(subject.fields.rotation, tick)?.[0] * Math.PI) / 180;
    if (radius > 4) polyline(pen, [at, [at[0] - Math.sin(yaw) * radius, at[1] + Math.cos(yaw) * radius]], COLOURS.ink, 2);
    if (subject.id === selected) ring(pen, at, radius + 4, "#fff", 2);
  }

  /** The second run's entity, where it is not just where the first run's is. @param {CanvasRenderingContext2D} pen @param {Marker} marker @param {Marker | undefined} twin */
  drawOther(pen, { at, radius }, twin) {
    if (twin && twin.at[0] === at[0] && twin.at[1] === at[1]) return;
    if (twin) polyline(pen, [twin.at, at], `${COLOURS.other}88`);
    ring(pen, at, radius + 1, COLOURS.other, 2);
  }

  /** @param {CanvasRenderingContext2D} pen @param {Map<string | null, Marker>} markers */
  drawLabels(pen, markers) {
    const named = [...markers.values()].filter(({ subject }) => subject.name && !/#\d+$/.test(subject.name));
    const selected = markers.get(this.view.selected);
    pen.textAlign = "center";
    for (const { subject, at, radius } of new Set([...(named.length <= MOST_LABELS ? named : []), ...(selected ? [selected] : [])])) {
      const label = labelOf(subject);
      const width = pen.measureText(label).width + 10;
      pen.fillStyle = `${COLOURS.ink}d9`;
      pen.beginPath();
      pen.roundRect(at[0] - width / 2, at[1] - radius - 24, width, 17, 5);
      pen.fill();
      pen.fillStyle = "#fff";
      pen.fillText(label, at[0], at[1] - radius - 12);
    }
  }
}

/** @param {CanvasRenderingContext2D} pen @param {number[]} at @param {number} radius @param {string} colour @param {number} width */
function ring(pen, [left, top], radius, colour, width, isFilled = false) {
  pen.beginPath();
  pen.arc(left, top, radius, 0, 2 * Math.PI);
  if (isFilled) pen.fill();
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}

/** @param {Map<string | null, Marker>} markers */
function drawLegend(markers) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { subject } of markers.values()) counts.set(subject.kind, (counts.get(subject.kind) ?? 0) + 1);
  const commonest = [...counts].sort((one, other) => other[1] - one[1]).slice(0, LEGEND_KINDS);
  const lines = commonest.map(([kind, count]) => {
    const dot = element("span", "dot");
    dot.style.background = kindColour(kind);
    return element("div", "", dot, `${short(kind)} `, dim(String(count)));
  });
  byId("legend", HTMLElement).replaceChildren(...lines);
}
