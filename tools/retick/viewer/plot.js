import { COLOURS } from "./colours.js";
import { isPresent, valueAt } from "./data.js";
import { byId, freshCanvas, polyline } from "./dom.js";

const PART_COLOURS = [COLOURS.accent, "#b6f59a", COLOURS.alert];

/** The numbers in a value: itself, or those of a short list or a map. @param {any} value @returns {number[]} */
export function numbersIn(value) {
  const parts = typeof value === "object" && value !== null ? Object.values(value) : [value];
  return parts.length <= PART_COLOURS.length && parts.every(Number.isFinite) ? parts : [];
}

/** The chosen field over all ticks; the second run's is dashed. @param {import("./data.js").View} view */
export function drawPlot({ page, tick, selected, plotted }) {
  const hasTrack = plotted !== null && page.runs.some((run) => run.byId.get(selected)?.fields[plotted]);
  byId("plotted", HTMLElement).hidden = !hasTrack;
  if (!hasTrack) return;
  byId("plot-title", HTMLElement).textContent = plotted;
  const { pen, width, height } = freshCanvas(byId("plot", HTMLCanvasElement));
  const span = Math.max(page.until - page.since, 1);
  const samples = page.runs.map((run) => {
    const subject = run.byId.get(selected);
    return Array.from({ length: width + 1 }, (_, left) => {
      const at = Math.round((left / width) * span);
      return subject && isPresent(run, subject, at) ? numbersIn(valueAt(subject.fields[plotted], at)) : [];
    });
  });
  const all = samples.flat(2);
  if (all.length === 0) return;
  const [low, high] = [Math.min(...all), Math.max(...all)];
  const topOf = (/** @type {number} */ value) => height - 16 - (high > low ? (value - low) / (high - low) : 0.5) * (height - 32);
  pen.fillStyle = COLOURS.dim;
  for (const [value, below] of [[high, -4], [low, 12]]) {
    polyline(pen, [[0, topOf(value)], [width, topOf(value)]], COLOURS.line);
    pen.fillText(String(Number(value.toPrecision(6))), 0, topOf(value) + below);
  }
  samples.forEach((run, index) => {
    PART_COLOURS.forEach((colour, part) => {
      const points = run.flatMap((numbers, left) => (part < numbers.length ? [[left, topOf(numbers[part])]] : []));
      polyline(pen, points, index ? COLOURS.other : colour, 1.5, index ? [3, 3] : []);
    });
  });
  polyline(pen, [[(tick / span) * width, 0], [(tick / span) * width, height]], "#fff");
}
