/**
 * Plays the puzzles in the page's data. It knows no rules: a move is legal if the data lists it and
 * the path has not spent the cell's token. Cells are numbered in reading order.
 *
 * @typedef {object} Puzzle
 * @property {string} title
 * @property {string} clue
 * @property {string} rule
 * @property {[string, number] | null} difficulty Its name, and its level out of four.
 * @property {number} cols
 * @property {string[]} labels
 * @property {number[]} starts
 * @property {boolean} startIsGiven
 * @property {boolean} hasJumps
 * @property {boolean} isReversible Whether a path may be walked either way, and reads from its earlier end.
 * @property {number[][]} moves
 * @property {number[]} gains
 * @property {number[]} tokens No two cells of a path have tokens that share a bit.
 * @property {string} scoreText A score in words, with # for the number.
 * @property {number | null} target
 * @property {number} blanks
 * @property {number} goal The digest of the best score.
 * @property {number[]} goodStates The digests of states from which that can be reached.
 * @property {boolean} knowsAllStates
 *
 * @typedef {{path: number[], hints: number, seconds: number, solved: boolean}} Game
 * @typedef {{text: string, cell?: number, look?: string}} Message
 */

const CELL = 100;

/** @param {string} id */
const part = (id) => /** @type {HTMLButtonElement} */ (document.getElementById(id));

/** @type {{title: string, puzzles: Puzzle[]}} */
const set = JSON.parse(part("data").textContent ?? "");

let index = 0;
let puzzle = set.puzzles[index];
/** @type {Game} */
let game;
/** The cell that the arrows aim at, where they do not move. @type {number | null} */
let cursor = null;
/** The cell that a drag has come to. @type {number | null} */
let dragged = null;
let clock = Date.now();

// ---- The game ----

/** FNV-1a. @param {(number | string)[]} parts */
function digest(parts) {
  let hash = 0x811c9dc5;
  for (const character of parts.join(",")) hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  return hash >>> 0;
}

/** @param {number[]} path */
const score = (path) => path.reduce((sum, cell) => sum + puzzle.gains[cell], 0);
/** @param {number[]} path */
const spent = (path) => path.reduce((tokens, cell) => tokens | puzzle.tokens[cell], 0);
/** @param {number[]} path */
const isGood = (path) => puzzle.goodStates.includes(digest([path[path.length - 1], spent(path), score(path)]));
const isWon = () => game.path.length > 0 && digest([score(game.path)]) === puzzle.goal;
const givenCells = () => (puzzle.startIsGiven ? puzzle.starts : []);

/** @param {number[]} path */
function legalMoves(path) {
  if (path.length === 0) return puzzle.starts;
  const tokens = spent(path);
  return puzzle.moves[path[path.length - 1]].filter((cell) => (puzzle.tokens[cell] & tokens) === 0);
}

/** @returns {Game} */
function newGame() {
  return { path: givenCells(), hints: 0, seconds: 0, solved: false };
}

/** @param {number[]} path */
function setPath(path) {
  keepTime();
  game.path = path.length < givenCells().length ? givenCells() : path;
  game.solved ||= isWon();
  cursor = cursor === null ? null : (game.path[game.path.length - 1] ?? cursor);
  save();
  show();
}

/** Moves to a cell, or back to it if the path has been there. @param {number} cell */
function goTo(cell) {
  if (game.path.includes(cell)) setPath(game.path.slice(0, game.path.indexOf(cell) + 1));
  else if (legalMoves(game.path).includes(cell)) setPath([...game.path, cell]);
  else show({ text: "The rules do not allow that move.", cell, look: "refused" });
}

/** Like goTo, but goes back only one cell, so that brushing the path does not cut it. @param {number} cell */
function stepTo(cell) {
  if (!game.path.slice(0, -2).includes(cell)) goTo(cell);
}

function restart() {
  keepTime();
  game = isWon() ? { ...newGame(), solved: true } : game;
  setPath([]);
}

function hint() {
  if (isWon()) return;
  game.hints += 1;
  save();
  let good = game.path.length;
  while (good > 0 && !isGood(game.path.slice(0, good))) good -= 1;
  const cell = good < game.path.length ? game.path[good - 1] : legalMoves(game.path).find((to) => isGood([...game.path, to]));
  const verdict = puzzle.knowsAllStates ? "The best score is out of reach." : "No hint leads on from here.";
  if (cell === undefined) show({ text: `${verdict} Start on another cell.` });
  else if (good < game.path.length) show({ text: `${verdict} Go back to ${describe(cell)}.`, cell, look: "hinted" });
  else show({ text: `Go to ${describe(cell)}.`, cell, look: "hinted" });
}

// ---- Progress ----

/** Where each puzzle's progress is stored. It goes with the board, wherever that stands in a set. */
const keys = set.puzzles.map((each) => `gridwalk ${digest([each.cols, each.rule, ...each.labels, ...each.starts])}`);
const placeKey = `gridwalk set ${digest(keys)}`;
/** What is stored, for a browser that refuses to store it. @type {Map<string, string>} */
const memory = new Map();

/** @param {string} key @param {unknown} value */
function store(key, value) {
  memory.set(key, JSON.stringify(value));
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Progress then lasts until the page is closed.
  }
}

/** @param {string} key */
function stored(key) {
  try {
    return JSON.parse(memory.get(key) ?? localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

const save = () => store(keys[index], game);

function keepTime() {
  if (!isWon()) game.seconds += (Date.now() - clock) / 1000;
  clock = Date.now();
}

/** @param {number} wanted */
function open(wanted) {
  index = set.puzzles[wanted] ? wanted : 0;
  puzzle = set.puzzles[index];
  game = { ...newGame(), ...stored(keys[index]) };
  const { path } = game;
  if (!Array.isArray(path) || !path.every((cell, step) => legalMoves(path.slice(0, step)).includes(cell))) game = newGame();
  cursor = null;
  clock = Date.now();
  store(placeKey, index);

  const [name, level] = puzzle.difficulty ?? ["", 0];
  part("title").textContent = puzzle.title;
  part("difficulty").textContent = name && `${"●".repeat(level).padEnd(4, "○")} ${name}`;
  part("clue").textContent = puzzle.clue;
  part("rule").textContent = puzzle.rule;
  part("keys").textContent = `${puzzle.hasJumps ? "Arrows aim and Enter goes" : "Arrows move"}. Backspace goes back, H gives a hint, R restarts.`;
  part("board").replaceChildren(document.querySelectorAll("template")[index].content.cloneNode(true));
  part("board").style.cssText = `--cols: ${puzzle.cols}; --rows: ${puzzle.labels.length / puzzle.cols}`;
  setPath(game.path);
  part("tabs").children[index].scrollIntoView({ block: "nearest", inline: "center" });
}

/** @param {number} wanted */
function turnTo(wanted) {
  keepTime();
  save();
  open(wanted);
  part("board").focus({ preventScroll: true });
}

/** The next puzzle that is not solved, going round; -1 if all are. */
function nextUnsolved() {
  const order = set.puzzles.map((_, ahead) => (index + 1 + ahead) % set.puzzles.length);
  return order.find((other) => !stored(keys[other])?.solved) ?? -1;
}

// ---- Drawing ----

/** @param {number} cell */
const placeOf = (cell) => ({ row: Math.floor(cell / puzzle.cols), col: cell % puzzle.cols });

/** @param {number} cell */
function describe(cell) {
  const { row, col } = placeOf(cell);
  return `${puzzle.labels[cell]} at row ${row + 1}, column ${col + 1}`;
}

/** @param {string} look @param {number} cell */
function frame(look, cell) {
  const { row, col } = placeOf(cell);
  return `<rect class="${look}" data-cell="${cell}" x="${col * CELL + 6}" y="${row * CELL + 6}" width="88" height="88" rx="9"/>`;
}

/** A band between neighbours. A jump bows out, to pass by the cells that it clears. @param {number} from @param {number} to @param {string} look */
function link(from, to, look) {
  const [[x, y], [toX, toY]] = [from, to].map(placeOf).map(({ row, col }) => [(col + 0.5) * CELL, (row + 0.5) * CELL]);
  if (Math.abs(toX - x) + Math.abs(toY - y) <= CELL) return `<path class="${look}" d="M${x} ${y}L${toX} ${toY}"/>`;
  const [outX, outY] = [Math.sign(toY - y) * 60, Math.sign(x - toX) * 60];
  return `<path class="jump" d="M${x} ${y}C${x + outX} ${y + outY} ${toX + outX} ${toY + outY} ${toX} ${toY}"/>`;
}

function status() {
  const scored = puzzle.scoreText.replace("#", String(score(game.path)));
  if (isWon()) {
    const seconds = Math.round(game.seconds);
    const time = `${seconds < 60 ? "" : `${Math.floor(seconds / 60)} min `}${seconds % 60} s`;
    const hints = `${game.hints || "no"} ${game.hints === 1 ? "hint" : "hints"}`;
    return `Solved! ${scored} · ${time} · ${hints}${nextUnsolved() < 0 && set.puzzles.length > 1 ? ". That was the last one." : ""}`;
  }
  const progress = puzzle.target === null ? scored : `${scored} of ${puzzle.target}`;
  if (game.path.length === 0) return puzzle.starts.length > 0 ? "Choose a cell to start on." : "This board has no cell to start on.";
  return legalMoves(game.path).length > 0 ? progress : `${progress}. No move is left, and there is a better path.`;
}

/** @param {Message} [message] */
function show(message) {
  const { path } = game;
  const shapes = [
    ...path.slice(1).map((cell, step) => link(path[step], cell, "ribbon")),
    ...path.map((cell, step) => link(cell, cell, step === path.length - 1 ? "end" : "ribbon")),
    ...(path.length > 0 ? legalMoves(path) : []).map((cell) => frame("move", cell)),
  ];
  if (cursor !== null) shapes.push(frame("cursor", cursor));
  if (message?.cell !== undefined) shapes.push(frame(message.look ?? "", message.cell));
  for (const layer of document.querySelectorAll(".drawn")) layer.innerHTML = shapes.join("");

  const spelled = isWon() && puzzle.isReversible && path[0] > path[path.length - 1] ? [...path].reverse() : path;
  const tiles = Array.from({ length: Math.max(path.length, puzzle.blanks) }, (_, step) => {
    const tile = document.createElement("li");
    tile.textContent = puzzle.labels[spelled[step]] ?? "";
    tile.style.cssText = `--step: ${step}`;
    return tile;
  });
  part("trail").replaceChildren(...tiles);
  part("status").textContent = message?.text ?? status();
  document.body.classList.toggle("won", isWon());
  part("back").disabled = part("restart").disabled = path.length <= givenCells().length;
  part("hint").hidden = isWon();
  part("restart").textContent = isWon() ? "Play again" : "Restart";
  part("next").hidden = !isWon() || nextUnsolved() < 0;
  set.puzzles.forEach((each, number) => {
    const tab = part("tabs").children[number];
    const solved = Boolean(stored(keys[number])?.solved);
    tab.textContent = solved ? "✓" : String(number + 1);
    tab.className = solved ? "solved" : "";
    tab.setAttribute("aria-label", `${number + 1}. ${each.title}${solved ? ", solved" : ""}`);
    tab.setAttribute("aria-current", String(number === index));
  });
}

// ---- Input ----

/** @param {number} row @param {number} col */
function cellAt(row, col) {
  const isOnBoard = row >= 0 && col >= 0 && col < puzzle.cols && row * puzzle.cols < puzzle.labels.length;
  return isOnBoard ? row * puzzle.cols + col : null;
}

/** @param {PointerEvent} event */
function cellUnder(event) {
  const box = part("board").getBoundingClientRect();
  const side = box.width / puzzle.cols;
  return cellAt(Math.floor((event.clientY - box.top) / side), Math.floor((event.clientX - box.left) / side));
}

part("board").addEventListener("pointerdown", (event) => {
  dragged = event.isPrimary && event.button === 0 ? cellUnder(event) : null;
  if (dragged === null) return;
  part("board").setPointerCapture(event.pointerId);
  cursor = null;
  goTo(dragged);
});

part("board").addEventListener("pointermove", (event) => {
  const cell = cellUnder(event);
  // A quick drag skips cells between two samples of the pointer.
  while (dragged !== null && cell !== null && cell !== dragged && !puzzle.hasJumps) {
    const rows = placeOf(cell).row - placeOf(dragged).row;
    const cols = placeOf(cell).col - placeOf(dragged).col;
    dragged += Math.abs(rows) > Math.abs(cols) ? Math.sign(rows) * puzzle.cols : Math.sign(cols);
    stepTo(dragged);
  }
});

part("board").addEventListener("pointerup", (event) => {
  // A jump passes over cells, so it lands only where the drag ends.
  const cell = cellUnder(event);
  if (puzzle.hasJumps && dragged !== null && cell !== null && cell !== dragged) goTo(cell);
  dragged = null;
});

part("board").addEventListener("pointercancel", () => (dragged = null));

/** @param {number} down @param {number} right */
function pressArrow(down, right) {
  const end = game.path[game.path.length - 1];
  const aims = puzzle.hasJumps || end === undefined;
  const { row, col } = placeOf((aims ? cursor : null) ?? end ?? 0);
  const cell = cellAt(row + down, col + right);
  part("board").focus({ preventScroll: true });
  if (aims) {
    cursor = cell ?? row * puzzle.cols + col;
    show({ text: describe(cursor) });
  } else if (cell !== null) {
    stepTo(cell);
  }
}

const back = () => setPath(game.path.slice(0, -1));
const next = () => turnTo(nextUnsolved());

function enter() {
  const end = game.path[game.path.length - 1];
  const aim = cursor ?? end ?? 0;
  if (aim === end && !part("next").hidden) next();
  else goTo(aim);
}

/** @type {Record<string, (() => void) | undefined>} */
const KEYS = {
  arrowdown: () => pressArrow(1, 0),
  arrowup: () => pressArrow(-1, 0),
  arrowright: () => pressArrow(0, 1),
  arrowleft: () => pressArrow(0, -1),
  enter,
  " ": enter,
  backspace: back,
  h: hint,
  r: restart,
};

document.addEventListener("keydown", (event) => {
  const press = KEYS[event.key.toLowerCase()];
  const isForButton = press === enter && event.target instanceof HTMLButtonElement;
  if (!press || isForButton || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  press();
});

document.addEventListener("visibilitychange", () => {
  if (document.hidden) {
    keepTime();
    save();
  }
  clock = Date.now();
});

for (const [id, act] of Object.entries({ back, hint, restart, next })) part(id).addEventListener("click", act);
for (const number of set.puzzles.keys()) {
  const tab = part("tabs").appendChild(document.createElement("button"));
  tab.addEventListener("click", () => turnTo(number));
}
part("tabs").hidden = set.puzzles.length < 2;
document.title = part("set-title").textContent = set.title;
open(Number(stored(placeKey)));
