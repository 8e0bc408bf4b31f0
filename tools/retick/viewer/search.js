import { isPresent, labelOf, short, titleOf } from "./data.js";
import { byId, dim, row } from "./dom.js";

const MOST_RESULTS = 40;

/** Finds entities by name, type, id or field, and occurrences by name. @param {import("./data.js").View} view @param {import("./data.js").Go} go */
export function attachSearch(view, go) {
  const [input, results] = [byId("search", HTMLInputElement), byId("results", HTMLElement)];
  /** @param {Partial<import("./data.js").View>} change */
  const choose = (change) => () => {
    results.hidden = true;
    input.blur();
    go(change, true);
  };
  input.oninput = input.onfocus = () => {
    const wanted = input.value.trim().toLowerCase();
    const matches = (/** @type {string} */ text) => text.toLowerCase().includes(wanted);
    const [run] = view.page.runs;
    const named = run.subjects.filter((subject) => [labelOf(subject), subject.kind, `#${subject.id ?? ""}`].some(matches));
    const subjects = named.length ? named : run.subjects.filter((subject) => Object.keys(subject.fields).some(matches));
    const found = subjects.slice(0, MOST_RESULTS).map((subject) => {
      const tick = isPresent(run, subject, view.tick) ? view.tick : subject.born;
      return row([labelOf(subject), dim(short(subject.kind))], choose({ selected: subject.id, tick }));
    });
    const happened = run.occurrences.filter((occurrence) => matches(titleOf(occurrence))).slice(0, MOST_RESULTS);
    const moments = happened.map((occurrence) => {
      const [tick, selected] = occurrence;
      const who = labelOf(run.byId.get(selected) ?? run.subjects[0]);
      return row([titleOf(occurrence), dim(`${who}, tick ${view.page.since + tick}`)], choose({ selected, tick }), "occurrence");
    });
    results.replaceChildren(...found, ...moments);
    if (!results.firstChild) results.append(dim("Nothing matches."));
    results.hidden = wanted === "";
  };
  input.onkeydown = ({ key }) => {
    if (key === "Enter") results.querySelector("button")?.click();
    if (key === "Escape") choose({})();
  };
  document.addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Node && !input.parentElement?.contains(target)) results.hidden = true;
  });
}
