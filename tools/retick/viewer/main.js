import { isPoint, isPresent, unpack, valueAt } from "./data.js";
import { byId, element } from "./dom.js";
import { drawDifference, drawInspector } from "./inspector.js";
import { WorldMap } from "./map.js";
import { drawPlot } from "./plot.js";
import { attachSearch } from "./search.js";
import { drawTimeline, eventTicks } from "./timeline.js";

const TICKS_PER_SECOND = 20;
const PAN_PIXELS = 80;

const page = await unpack(byId("data", HTMLScriptElement).text);
const span = page.until - page.since;
/** @type {import("./data.js").View} */
const view = { page, tick: 0, selected: null, plotted: "attribute.health", dimension: page.maps[0]?.dimension ?? "overworld" };
const [scrub, tickInput] = [byId("scrub", HTMLInputElement), byId("tick", HTMLInputElement)];
const [dimensions, speed] = [byId("dimension", HTMLSelectElement), byId("speed", HTMLSelectElement)];
const playButton = byId("play", HTMLButtonElement);
const map = new WorldMap(view, go);
let playback = 0;

/** Every change of the view goes through here. @type {import("./data.js").Go} */
function go(change, reveal = false) {
  const before = view.dimension;
  Object.assign(view, change);
  view.tick = Math.min(Math.max(Math.round(view.tick) || 0, 0), span);
  const fields = page.runs.map((run) => run.byId.get(view.selected)).find(Boolean)?.fields;
  const position = reveal && valueAt(fields?.position, view.tick);
  if (isPoint(position)) view.dimension = valueAt(fields?.dimension, view.tick) ?? "overworld";
  if (view.dimension !== before) map.fit();
  if (isPoint(position)) map.reveal(position);
  [scrub.valueAsNumber, tickInput.valueAsNumber, dimensions.value] = [view.tick, page.since + view.tick, view.dimension];
  map.draw();
  drawInspector(view, go);
  drawPlot(view);
  if ("selected" in change) drawTimeline(view);
}

function pause() {
  cancelAnimationFrame(playback);
  playback = 0;
  playButton.textContent = "Play";
}

function togglePlay() {
  if (playback) return pause();
  if (view.tick === span) go({ tick: 0 });
  playButton.textContent = "Pause";
  let [then, owed] = [performance.now(), 0];
  playback = requestAnimationFrame(function frame(now) {
    owed += (Math.max(now - then, 0) / 1000) * TICKS_PER_SECOND * Number(speed.value);
    then = now;
    if (owed >= 1) go({ tick: view.tick + Math.floor(owed) });
    owed %= 1;
    playback = requestAnimationFrame(frame);
    if (view.tick === span) pause();
  });
}

/** @param {number | undefined} tick */
function stopAt(tick) {
  pause();
  go({ tick: tick ?? view.tick });
}

/** @param {number} by */
function selectNeighbour(by) {
  const [run] = page.runs;
  const ids = run.subjects.filter((subject) => isPresent(run, subject, view.tick)).map(({ id }) => id);
  go({ selected: ids.at((ids.indexOf(view.selected) + by) % ids.length) ?? null }, true);
}

function goToDifference() {
  if (!page.report || page.report.same) return;
  const [first] = page.report.differences;
  pause();
  go({ tick: page.report.tick - page.since, selected: first?.entity?.toString() ?? null, plotted: first?.field ?? null }, true);
}

/** @type {Record<string, (stride: number) => void>} */
const KEYS = {
  " ": togglePlay,
  ArrowLeft: (stride) => stopAt(view.tick - stride),
  ArrowRight: (stride) => stopAt(view.tick + stride),
  Home: () => stopAt(0),
  End: () => stopAt(span),
  ",": () => stopAt(eventTicks(view).findLast((tick) => tick < view.tick)),
  ".": () => stopAt(eventTicks(view).find((tick) => tick > view.tick)),
  "+": () => map.zoom(1.4),
  "=": () => map.zoom(1.4),
  "-": () => map.zoom(1 / 1.4),
  w: () => map.pan(0, -PAN_PIXELS),
  a: () => map.pan(-PAN_PIXELS, 0),
  s: () => map.pan(0, PAN_PIXELS),
  d: () => map.pan(PAN_PIXELS, 0),
  f: () => (map.fit(), map.draw()),
  "[": () => selectNeighbour(-1),
  "]": () => selectNeighbour(1),
  x: goToDifference,
  "/": () => byId("search", HTMLInputElement).focus(),
  Escape: () => go({ selected: null }),
};

document.onkeydown = (event) => {
  const { target, key, ctrlKey, metaKey, altKey } = event;
  const isTyping = (target instanceof HTMLInputElement && target !== scrub) || target instanceof HTMLSelectElement;
  if (isTyping || ctrlKey || metaKey || altKey || !Object.hasOwn(KEYS, key)) return;
  event.preventDefault();
  KEYS[key](event.shiftKey ? TICKS_PER_SECOND : 1);
};
playButton.onclick = togglePlay;
byId("back", HTMLElement).onclick = () => stopAt(view.tick - 1);
byId("forward", HTMLElement).onclick = () => stopAt(view.tick + 1);
byId("jump", HTMLElement).onclick = goToDifference;
byId("plot", HTMLElement).onclick = ({ offsetX }) => stopAt((offsetX / byId("plot", HTMLElement).clientWidth) * span);
scrub.oninput = () => go({ tick: scrub.valueAsNumber });
tickInput.onchange = () => stopAt(tickInput.valueAsNumber - page.since);
dimensions.onchange = () => go({ dimension: dimensions.value });
window.onresize = () => go({ selected: view.selected });

document.title = `${page.runs.map(({ name }) => name).join(" and ")} · retick`;
byId("runs", HTMLElement).append(...page.runs.map(({ name }, index) => element("span", index ? "other" : "", `${index ? "○" : "●"} ${name}`)));
byId("notes", HTMLElement).append(page.notes.join(" "));
byId("notes", HTMLElement).hidden = page.notes.length === 0;
byId("jump", HTMLElement).hidden = page.report?.same ?? true;
dimensions.append(...page.maps.map(({ dimension }) => new Option(dimension)));
dimensions.hidden = page.maps.length < 2;
scrub.max = String(span);
attachSearch(view, go);
drawDifference(page, go);
map.fit();
go({ selected: null });
goToDifference();
