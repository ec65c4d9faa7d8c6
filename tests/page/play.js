// Plays the page in a folder that main.rs has written, and holds it to the engine's facts there.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { argv, env } from "node:process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const folder = argv[2];
const address = pathToFileURL(join(folder, "page.html")).href;
const { markup, puzzles } = JSON.parse(readFileSync(join(folder, "facts.json"), "utf8"));

const executablePath = env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });

async function withPage(options, play) {
  const context = await browser.newContext({ ...options, reducedMotion: "reduce" });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("console", (message) => faults.push(message.text()));
  page.on("request", (request) => request.url() === address || faults.push(request.url()));
  await page.goto(address);
  assert.deepEqual(faults, []);
  await play(page);
  assert.deepEqual(faults, []);
  await context.close();
}

const choose = (page, index) => page.locator("#tabs button").nth(index).dispatchEvent("click");
const status = (page) => page.locator("#status").textContent();
const length = (page) => page.locator("#trail li").count();
const cellsOf = (page, look) => page.locator(`.drawn .${look}`).evaluateAll((all) => all.map((each) => Number(each.dataset.cell)));

/** Returns a function that gives the middle of a cell. */
async function locate(page, { cols }) {
  const box = await page.locator("#board").boundingBox();
  const side = box.width / cols;
  return (cell) => [box.x + ((cell % cols) + 0.5) * side, box.y + (Math.floor(cell / cols) + 0.5) * side];
}

async function assertWon(page, isWon = true) {
  assert.equal((await status(page)).startsWith("Solved"), isWon, await status(page));
}

async function pressArrows(page, { cols }, from, to) {
  const rows = Math.floor(to / cols) - Math.floor(from / cols);
  const across = (to % cols) - (from % cols);
  for (const [count, key] of [[rows, "Down"], [-rows, "Up"], [across, "Right"], [-across, "Left"]]) {
    for (let press = 0; press < count; press++) await page.keyboard.press(`Arrow${key}`);
  }
}

const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true, colorScheme: "dark" };
const desktop = { viewport: { width: 1200, height: 800 }, colorScheme: "light" };
const ground = (page) => page.evaluate("getComputedStyle(document.body).backgroundColor");

// By touch: the legal moves are the engine's, hints lead from anywhere to a win, and progress is kept.
await withPage(phone, async (page) => {
  assert.equal(await ground(page), "rgb(29, 31, 38)");
  for (const id of ["set-title", "title", "clue"]) assert.equal(await page.locator(`#${id}`).textContent(), markup);
  for (const [index, puzzle] of puzzles.entries()) {
    await choose(page, index);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), phone.viewport.width);
    const middle = await locate(page, puzzle);
    for (const { cell, moves } of puzzle.walk) {
      await page.touchscreen.tap(...middle(cell));
      assert.deepEqual(await cellsOf(page, "move"), moves, `puzzle ${index + 1}`);
    }
    await assertWon(page, puzzle.walkWins);
    for (let hints = 0; !(await status(page)).startsWith("Solved"); hints++) {
      assert.ok(hints <= 2 * puzzle.best.length + 2, `puzzle ${index + 1}`);
      await page.locator("#hint").dispatchEvent("click");
      const [cell] = await cellsOf(page, "hinted");
      if (cell === undefined) await page.locator("#restart").dispatchEvent("click");
      else await page.touchscreen.tap(...middle(cell));
    }
  }
  await page.reload();
  await assertWon(page);
  assert.equal(await page.locator("#tabs .solved").count(), puzzles.length);
});

// By mouse and by keyboard: a best path other than the first wins too.
await withPage(desktop, async (page) => {
  assert.equal(await ground(page), "rgb(251, 251, 253)");
  for (const [index, puzzle] of puzzles.entries()) {
    assert.equal(await page.locator("#tabs [aria-current=true]").textContent(), String(index + 1));
    const middle = await locate(page, puzzle);
    for (const [step, cell] of puzzle.best.entries()) {
      await page.mouse.move(...middle(cell));
      if (step === 0 || puzzle.jumps) await page.mouse.down();
      if (step === puzzle.best.length - 1 || puzzle.jumps) await page.mouse.up();
    }
    await assertWon(page);
    await page.getByRole("button", { name: "Back" }).click();
    assert.equal(await length(page), puzzle.best.length - 1);
    await page.locator("#board").focus();
    await page.keyboard.press("r");
    assert.equal(await length(page), puzzle.anywhere ? 0 : 1);

    for (const [step, cell] of [...puzzle.best.entries()].slice(puzzle.anywhere ? 0 : 1)) {
      await pressArrows(page, puzzle, puzzle.best[step - 1] ?? 0, cell);
      if (step === 0 || puzzle.jumps) await page.keyboard.press("Enter");
    }
    await assertWon(page);
    if (index + 1 < puzzles.length) await page.getByRole("button", { name: "Next puzzle" }).click();
  }
});

await browser.close();
