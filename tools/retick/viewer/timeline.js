import { COLOURS } from "./colours.js";
import { byId, freshCanvas, polyline } from "./dom.js";

const LANES = [
  { title: "events", colour: COLOURS.accent, names: ["event"] },
  { title: "hits", colour: COLOURS.alert, names: ["hurt"] },
  { title: "deaths", colour: COLOURS.harm, names: ["death"] },
];

/** The ticks at which something is drawn for the selected entity, or for anybody. @param {import("./data.js").View} view */
export function eventTicks({ page, selected }) {
  const drawn = page.runs[0].occurrences.filter(([, , name]) => LANES.some(({ names }) => names.includes(name)));
  return drawn.filter(([, id]) => selected === null || id === selected).map(([tick]) => tick);
}

/** A lane each for events, hits and deaths; the selected entity's stand out. @param {import("./data.js").View} view */
export function drawTimeline({ page, selected }) {
  const { pen, width, height } = freshCanvas(byId("timeline", HTMLCanvasElement));
  const span = Math.max(page.until - page.since, 1);
  const leftOf = (/** @type {number} */ tick) => 1 + (tick / span) * (width - 2);
  const step = Math.max(10 ** Math.floor(Math.log10(span / 2)), 1);
  pen.fillStyle = COLOURS.dim;
  for (let tick = Math.ceil(page.since / step) * step; tick < page.until; tick += step) {
    const left = leftOf(tick - page.since);
    polyline(pen, [[left, 0], [left, height]], COLOURS.line);
    pen.fillText(String(tick), left + 4, height - 3);
  }
  LANES.forEach(({ title, colour, names }, lane) => {
    const top = 4 + lane * 13;
    pen.fillStyle = colour;
    for (const [tick, id, name] of page.runs[0].occurrences) {
      pen.globalAlpha = selected === null || id === selected ? 0.9 : 0.25;
      if (names.includes(name)) pen.fillRect(leftOf(tick) - 1, top, 2, 10);
    }
    pen.globalAlpha = 0.8;
    pen.fillText(title, width - pen.measureText(title).width - 6, top + 9);
  });
  pen.globalAlpha = 1;
  if (page.report && !page.report.same) {
    const left = leftOf(page.report.tick - page.since);
    pen.fillStyle = `${COLOURS.other}18`;
    pen.fillRect(left, 0, width, height);
    polyline(pen, [[left, 0], [left, height]], COLOURS.other, 2);
  }
}
