import { indexAt, isPresent, labelOf, occurrencesAt, shown, titleOf, valueAt, valueOf } from "./data.js";
import { byId, dim, element, row } from "./dom.js";
import { numbersIn } from "./plot.js";

const MOST_ROWS = 60;

/** @param {import("./data.js").View} view @param {import("./data.js").Go} go */
export function drawInspector(view, go) {
  const { page, tick, selected } = view;
  const run = page.runs.find((each) => each.byId.has(selected)) ?? page.runs[0];
  const subject = run.byId.get(selected) ?? run.subjects[0];
  byId("subject", HTMLElement).replaceChildren(element("h2", "", labelOf(subject)), dim(statusOf(view, run, subject)));
  const changes = page.runs.flatMap((each, index) => changeRows(view, each, go).map((line) => markRun(line, index)));
  byId("changes", HTMLElement).replaceChildren(...(changes.length ? changes : [dim("Nothing changed.")]));
  const paths = new Set(page.runs.flatMap((each) => Object.keys(each.byId.get(selected)?.fields ?? {})));
  const rows = [...paths].sort().flatMap((path) => {
    const [own, other = own] = page.runs.map((each) => fieldOf(each, selected, path, tick));
    if (own === null && other === null) return [];
    const cells = [path, shown(own), ...(shown(own) === shown(other) ? [] : [element("span", "other", shown(other))])];
    const plot = numbersIn(own ?? other).length ? () => go({ plotted: view.plotted === path ? null : path }) : null;
    return [row(cells, plot, view.plotted === path ? "chosen" : "")];
  });
  byId("fields", HTMLElement).replaceChildren(...rows);
}

/** @param {HTMLElement} line @param {number} runIndex */
function markRun(line, runIndex) {
  if (runIndex) line.children[1].classList.add("other");
  return line;
}

/** @param {import("./data.js").Run} run @param {string | null} id @param {string} path @param {number} tick */
function fieldOf(run, id, path, tick) {
  const subject = run.byId.get(id);
  return subject && isPresent(run, subject, tick) ? valueAt(subject.fields[path], tick) : null;
}

/** @param {import("./data.js").View} view @param {import("./data.js").Run} run @param {import("./data.js").Subject} subject */
function statusOf({ page, tick }, run, subject) {
  if (subject.id === null) return `${run.subjects.filter((each) => each.id !== null && isPresent(run, each, tick)).length} entities. Choose one on the map.`;
  const what = `${subject.kind} #${subject.id}`;
  if (subject.born > tick) return `${what}, which appears at tick ${page.since + subject.born}`;
  if (subject.gone && subject.gone[0] <= tick) return `${what}, gone since tick ${page.since + subject.gone[0]} (${subject.gone[1]})`;
  return what;
}

/** The selected entity's changes and occurrences; with the world selected, everybody's occurrences. @param {import("./data.js").View} view @param {import("./data.js").Run} run @param {import("./data.js").Go} go */
function changeRows({ tick, selected }, run, go) {
  const happened = occurrencesAt(run, tick).filter(([, id]) => selected === null || id === selected);
  const rows = happened.slice(0, MOST_ROWS).map((occurrence) => {
    const [, id, , data, cause] = occurrence;
    const other = id === selected ? undefined : run.byId.get(id);
    const cells = [titleOf(occurrence), other ? labelOf(other) : shown(data), dim(run.causes[cause])];
    return row(cells, other ? () => go({ selected: id }, true) : null, "occurrence");
  });
  if (happened.length > MOST_ROWS) rows.push(row(["", dim(`and ${happened.length - MOST_ROWS} more`)]));
  for (const [path, track] of Object.entries(run.byId.get(selected)?.fields ?? {})) {
    for (let index = indexAt(track, tick - 1) + 1; track.ticks[index] === tick; index += 1) {
      const [value, cause] = [shown(valueOf(track, index)), run.causes[track.causes[index]]];
      // A field that was there before the page's first tick has no cause.
      if (index || cause) rows.push(row([path, index ? `${shown(valueOf(track, index - 1))} → ${value}` : value, dim(cause)]));
    }
  }
  return rows;
}

/** @param {import("./data.js").Page} page @param {import("./data.js").Go} go */
export function drawDifference({ report, since }, go) {
  if (!report) return;
  const section = byId("difference", HTMLElement);
  section.hidden = false;
  section.append(element("h3", "", report.same ? "The two runs are the same" : `First difference, at tick ${report.tick}`));
  for (const { entity, name, block, field, a, b, causeA, causeB } of report.differences.slice(0, 4)) {
    const who = name ?? (entity === undefined ? (block?.join(", ") ?? "World") : `#${entity}`);
    const cells = [`${who} ${field}`, element("span", "", shown(a), " ", dim(causeA ?? "")), element("span", "other", shown(b), " ", dim(causeB ?? ""))];
    section.append(row(cells, () => go({ tick: report.tick - since, selected: entity?.toString() ?? null, plotted: field }, true), "changed"));
  }
}
