// Drives the page in headless Chromium. RETICK is the program; CHROMIUM the browser, if not on PATH.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { env } from "node:process";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const NAME = "</script><b>";
const folder = mkdtempSync(join(tmpdir(), "retick-viewer-"));
const program = resolve(env.RETICK ?? "../target/debug/retick");
const retick = (words) => execFileSync(program, words.split(" "), { cwd: folder, encoding: "utf8", stdio: "pipe" });
const browser = await chromium.launch({
  executablePath: env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

function record(name, scenario) {
  writeFileSync(join(folder, `${name}.json`), JSON.stringify({ ground: { y: 0, block: "grass_block" }, ...scenario }));
  retick(`record ${name}.json -o ${name}.rtk`);
}

/** Fails if the page logs an error or asks for anything but itself. */
async function drive(recordings, use) {
  retick(`view ${recordings} -o page.html`);
  const [page, url, problems] = [await browser.newPage(), pathToFileURL(join(folder, "page.html")).href, []];
  page.on("console", (message) => problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("request", (request) => request.url() === url || problems.push(request.url()));
  page.setDefaultTimeout(30_000);
  await page.goto(url);
  await page.waitForSelector("#subject h2").catch((error) => assert.fail(`${problems}${error}`));
  await use(page);
  await page.close();
  assert.deepEqual(problems, []);
}

const entities = [{ name: NAME, type: "retick:grazer", at: [0.5, 1, 0.5], ai: false }];
const walk = { tick: 40, do: "walkTo", entity: NAME, to: [9.5, 1, 3.5] };
const hit = (amount) => ({ tick: 30, do: "damage", entity: NAME, amount });
record("a", { ticks: 150, entities, inputs: [hit(1), walk] });
record("b", { ticks: 150, entities, inputs: [hit(2), walk] });

test("scrubbing, stepping and selecting show the recorded state, and names stay text", () =>
  drive("a.rtk", async (page) => {
    await page.keyboard.press("/");
    await page.keyboard.type("script");
    await page.keyboard.press("Enter");
    assert.equal(await page.textContent("#subject h2"), NAME);
    assert.equal(await page.locator("b").count(), 0);
    assert.ok(!readFileSync(join(folder, "page.html"), "utf8").includes(NAME));

    await page.locator("#scrub").fill("60");
    const { position } = JSON.parse(retick("state a.rtk --tick 60 --json")).entities[0].fields;
    assert.ok((await page.textContent("#fields")).includes(`[${position.join(", ")}]`));
    await page.keyboard.press(",");
    assert.equal(await page.inputValue("#tick"), "30");
    assert.match(await page.textContent("#changes"), /attribute\.health.*→.*input damage/);
    await page.keyboard.press("ArrowRight");
    assert.equal(await page.inputValue("#tick"), "31");

    await page.locator("#fields button", { hasText: /^position/ }).click();
    assert.equal(await page.textContent("#plot-title"), "position");
    await page.keyboard.press("Escape");
    assert.equal(await page.textContent("#subject h2"), "World");
    await page.keyboard.press(" ");
    while (Number(await page.inputValue("#tick")) <= 35) await page.waitForTimeout(50);
  }));

test("a click on the map selects the entity there, at any zoom", () => {
  record("still", { ticks: 5, entities });
  return drive("still.rtk", async (page) => {
    await page.keyboard.press("+");
    await page.click("#map");
    assert.equal(await page.textContent("#subject h2"), NAME);
    assert.match(await page.textContent("#pointer"), /0, 0, 0 {2}grass_block/);
  });
});

test("two recordings open at their first difference, and jump back to it", () =>
  drive("a.rtk b.rtk", async (page) => {
    assert.equal(await page.inputValue("#tick"), "30");
    assert.equal(await page.textContent("#subject h2"), NAME);
    assert.match(await page.textContent("#difference"), /tick 30.*attribute\.health/);
    await page.keyboard.press("End");
    await page.keyboard.press("Escape");
    await page.click("#jump");
    assert.equal(await page.inputValue("#tick"), "30");
    assert.ok(await page.locator("#fields .other").count());
  }));

test("a page of part of a recording says so", () =>
  drive("a.rtk --since 50 --until 90 --area 0,0,15,15", async (page) => {
    assert.match(await page.textContent("#notes"), /ticks 50 to 90 of 0 to 150.*--area/);
    assert.equal(await page.inputValue("#tick"), "50");
  }));

test("an ingested log with odd fields plays", () => {
  const lines = [
    { tick: 0, entity: 1, spawn: "thing" },
    { tick: 0, entity: 1, field: "position", new: [0.1, 2, 3] },
    { tick: 1, entity: 1, field: "constructor", new: { path: "<i>" } },
    { tick: 2, entity: 1, field: "path", new: { via: 7 } },
  ];
  writeFileSync(join(folder, "odd.jsonl"), lines.map((line) => JSON.stringify(line)).join("\n"));
  retick("ingest odd.jsonl -o odd.rtk");
  return drive("odd.rtk", async (page) => {
    await page.keyboard.press("End");
    await page.keyboard.press("]");
    assert.match(await page.textContent("#fields"), /constructor\{path: <i>\}.*position\[0\.1, 2, 3\]/);
  });
});

test("200 mobs over 2,000 ticks make a page under 10 MB", () => {
  record("herd", { ticks: 2000, entities: [{ type: "retick:grazer", at: [0, 1, 0], count: 200, spread: 40 }] });
  return drive("herd.rtk", async (page) => {
    assert.equal(await page.getAttribute("#scrub", "max"), "2000");
    assert.ok(statSync(join(folder, "page.html")).size < 10e6);
  });
});
