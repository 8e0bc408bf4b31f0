// Text from a recording reaches the page only through `append`, which never parses markup.

/** @template {HTMLElement} T @param {string} id @param {new () => T} kind @returns {T} */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page lacks #${id}`);
  return found;
}

/** @param {string} tag @param {string} className @param {...(Node | string)} children */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** A line of a table, which is a button if it does something. @param {(Node | string)[]} cells @param {(() => void) | null} act */
export function row(cells, act = null, className = "") {
  const spans = cells.map((cell) => (typeof cell === "string" ? element("span", "", cell) : cell));
  const made = element(act ? "button" : "div", `row ${className}`, ...spans);
  // A row may be replaced while the pointer is down, as it is in every tick of a playback.
  made.onpointerdown = (event) => void (event.button === 0 && act?.());
  made.onclick = (event) => void (event.detail === 0 && act?.());
  return made;
}

/** @param {string} text */
export const dim = (text) => element("span", "dim", text);

/** Clears a canvas, and sizes it to the screen's pixels. @param {HTMLCanvasElement} canvas */
export function freshCanvas(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "11px system-ui, sans-serif";
  return { pen, width, height };
}

/** @param {CanvasRenderingContext2D} pen @param {number[][]} points @param {string} colour @param {number[]} dashes */
export function polyline(pen, points, colour, width = 1, dashes = []) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.setLineDash(dashes);
  pen.stroke();
  pen.setLineDash([]);
}
