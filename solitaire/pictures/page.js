"use strict";
const byId = (id) => document.getElementById(id);
const steps = JSON.parse(byId("steps").textContent);
const { moves, free, locking, holds, names, border, places, levels, hiders } = steps;
const [WIDTH, HEIGHT] = steps.size;
const board = byId("board");
const pile = board.querySelector("svg");
const content = pile.querySelector(".content");
const [, , PILE_WIDTH, PILE_HEIGHT] = pile.getAttribute("viewBox").split(" ").map(Number);
const list = byId("moves");
const parts = [...document.querySelectorAll("[data-tile]")];
const faces = [];
for (const face of content.querySelectorAll(".face")) faces[face.dataset.tile] = face;
const lifted = shape("g", { class: "lifted", transform: content.getAttribute("transform") });
pile.append(lifted);

const MILLISECONDS_A_MOVE = 900;
const READABLE_SCALE = 0.48; // Below this, even a label as wide as its tile is under 11 pixels.
const LARGEST_FIT = 1.8;
const LARGEST_BOOST = 2.15;
const ZOOM_STEP = 1.4;
const TOLERATED_OVERLAP = 6;
const LOCK_KEY = "Locking tiles, each with its level";
const BRIDGE_KEY = "Dashed: free, but under a bridge. Numbers are levels";
const HOLDERS_KEY = "Its tiles by level; blue ones hold them";
let played = 0;
let timer = null;
let scale = 1;
let chosenScale = null; // A number, "fit", or null while the page chooses.
let spots = []; // Where the lifted tiles are.

function shape(name, attributes, ...children) {
  const made = document.createElementNS(pile.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(...children);
  return made;
}

// The board

const tileOf = (part) => Number(part.dataset.tile);
const within = ([x, y], [x2, y2], across, down) =>
  Math.abs(x - x2) < across && Math.abs(y - y2) < down;
const hides = (tile, low) =>
  levels[tile] > levels[low] && within(places[tile], places[low], WIDTH / 2 + 8, HEIGHT / 2 + 8);

function placeLabel(tile, gone) {
  const clear = hiders[tile].map((tiles) => tiles.every((other) => gone.has(other)));
  const wide = [0, 2].find((corner) => clear[corner] && clear[corner + 1]);
  const corner = wide ?? Math.max(0, clear.indexOf(true));
  const narrow = wide === undefined && clear[corner] ? "--most:1.15" : "";
  faces[tile].style.cssText = `--right:${corner % 2};--low:${corner >> 1};${narrow}`;
}

// The tile's own place; or else straight up, so that a stack looks like one; or else the nearest.
function spotFor(tile, upwards) {
  const [x, y] = places[tile];
  const isClear = (spot, gap) =>
    !spots.some((other) => within(spot, other, WIDTH + gap, HEIGHT + gap));
  const isInside = ([left, top]) =>
    Math.min(left, top) >= 0 &&
    left + WIDTH + border < PILE_WIDTH && top + HEIGHT + border < PILE_HEIGHT;
  if (isClear([x, y], -TOLERATED_OVERLAP)) return [x, y];
  for (let top = y; upwards && top >= 0; top -= 4) {
    if (isClear([x, top], 0) && isClear([x, top + 12], 0)) return [x, top];
  }
  for (let reach = 8; ; reach += 8) {
    for (let turn = 0; turn < 16; turn++) {
      const angle = (turn * Math.PI) / 8;
      const spot = [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
      if (isClear(spot, 6) && (isInside(spot) || reach > 3 * WIDTH)) return spot;
    }
  }
}

// Draw tiles again over everything else, so that no bridge or tower can hide them.
function lift(tiles, isLock, bridged) {
  lifted.replaceChildren();
  spots = [];
  // A lock is pulled apart from the bottom up. Of a pair, the tile that is in view stays put.
  const rising = [...tiles].sort((a, b) => levels[a] - levels[b]);
  for (const tile of isLock ? rising : rising.reverse()) {
    const [x, y] = spotFor(tile, isLock);
    const copy = faces[tile].cloneNode(true);
    copy.removeAttribute("style");
    copy.classList.remove("overhead");
    copy.setAttribute("transform", `translate(${x} ${y})`);
    copy.classList.toggle("bridged", bridged.includes(tile));
    if (isLock || bridged.length) {
      copy.append(
        shape("circle", { class: "badge", cx: WIDTH - 10, cy: HEIGHT - 10, r: 11 }),
        shape("text", { x: WIDTH - 10, y: HEIGHT - 3.5, "font-size": 18 }, String(levels[tile])),
      );
    }
    const [x1, y1] = [places[tile][0] + WIDTH / 2, places[tile][1] + HEIGHT / 2];
    const leader = shape("line", { x1, y1, x2: x + WIDTH / 2, y2: y + HEIGHT / 2 });
    lifted.prepend(leader, shape("circle", { class: "pin", cx: x1, cy: y1, r: 6 }));
    const halo = { x: x - 5, y: y - 5, width: WIDTH + 10, height: HEIGHT + 10, rx: 9 };
    const kind = isLock || bridged.includes(tile) ? "halo" : "halo hot";
    lifted.prepend(shape("rect", { class: kind, ...halo }));
    lifted.append(copy);
    spots.push([x, y]);
  }
  makeRoom();
}

// A crowd of lifted tiles can spill over the edge of the pile.
function makeRoom() {
  const [left, top] = [0, 1].map((axis) => Math.min(0, ...spots.map((spot) => spot[axis])));
  const right = Math.max(PILE_WIDTH, ...spots.map(([x]) => x + WIDTH + 2 * border));
  const bottom = Math.max(PILE_HEIGHT, ...spots.map(([, y]) => y + HEIGHT + 2 * border));
  pile.setAttribute("viewBox", [left, top, right - left, bottom - top].join(" "));
}

function closeUp([x, y]) {
  const near = (part) => within(places[tileOf(part)], [x, y], 5 * WIDTH, 3 * HEIGHT);
  const around = [...content.querySelectorAll(":scope > [data-tile]:not(.gone)")].filter(near);
  const viewBox = [x + border - WIDTH / 2, y + border - HEIGHT / 3, 2 * WIDTH, (5 / 3) * HEIGHT];
  const svg = pile.cloneNode(false);
  svg.removeAttribute("style");
  svg.setAttribute("viewBox", viewBox.join(" "));
  svg.append(content.cloneNode(false), lifted.cloneNode(true));
  svg.firstChild.append(...around.map((part) => part.cloneNode(true)));
  return svg;
}

// Zoom

function resize(svg, factor) {
  const { width, height } = svg.viewBox.baseVal;
  const boost = Math.max(1, Math.min(LARGEST_BOOST, 1.05 / factor)).toFixed(2);
  svg.style.cssText = `width:${width * factor}px;height:${height * factor}px;--boost:${boost}`;
}

const scaleToShow = (width, height) =>
  Math.min((board.offsetWidth - 2) / width, (board.offsetHeight - 2) / height, LARGEST_FIT);

// Keep the tiles readable, unless the lifted ones would then not fit on the screen together.
function frame() {
  const whole = pile.viewBox.baseVal;
  const focus = spots.length ? lifted.getBBox() : whole;
  const fit = scaleToShow(whole.width, whole.height);
  const roomy = spots.length ? scaleToShow(focus.width + 40, focus.height + 40) : Infinity;
  const usual = Math.max(fit, Math.min(READABLE_SCALE, roomy));
  scale = chosenScale === "fit" ? fit : Math.max(fit, chosenScale ?? usual);
  resize(pile, scale);
  byId("table").classList.toggle("cropped", scale > fit);
  if (!spots.length) return;
  const view = board.getBoundingClientRect();
  const both = lifted.getBoundingClientRect();
  const fits = both.width <= board.clientWidth && both.height <= board.clientHeight;
  const box = fits ? both : lifted.querySelector(".face").getBoundingClientRect();
  const [x, y] = [box.left - view.left, box.top - view.top];
  if (x < 0 || x + box.width > board.clientWidth) {
    board.scrollLeft += x + (box.width - board.clientWidth) / 2;
  }
  if (y < 0 || y + box.height > board.clientHeight) {
    board.scrollTop += y + (box.height - board.clientHeight) / 2;
  }
}

function zoom(to) {
  const x = (board.scrollLeft + board.clientWidth / 2) / board.scrollWidth;
  const y = (board.scrollTop + board.clientHeight / 2) / board.scrollHeight;
  chosenScale = to;
  frame();
  board.scrollLeft = x * board.scrollWidth - board.clientWidth / 2;
  board.scrollTop = y * board.scrollHeight - board.clientHeight / 2;
  frame();
}

function fitToWindow() {
  frame();
  for (const panel of document.querySelectorAll("#levels svg")) {
    const room = (byId("levels").clientWidth - 2) / panel.viewBox.baseVal.width;
    resize(panel, Math.max(READABLE_SCALE, Math.min(room, 0.55)));
  }
}

// Moves

function show(step) {
  played = Math.max(0, Math.min(moves.length, step));
  const gone = new Set(moves.slice(0, played).flat());
  const next = moves[played] ?? [];
  const picking = holds !== null && played === moves.length;
  const marked = picking ? byId("face").value.split(" ").map(Number) : locking;
  const locked = next.length ? [] : marked.filter((tile) => !gone.has(tile));
  const bridged = next.filter((tile) => steps.over[tile].some((other) => !gone.has(other)));
  const seeThrough = locked.length > 0 && byId("lift").ariaPressed === "true";
  for (const part of parts) {
    const tile = tileOf(part);
    part.classList.toggle("gone", gone.has(tile));
    part.classList.toggle("is-free", free[played].includes(tile));
    part.classList.toggle("next", next.includes(tile));
    part.classList.toggle("overhead", pile.contains(part) && next.some((low) => hides(tile, low)));
  }
  faces.forEach((_, tile) => placeLabel(tile, gone));
  board.classList.toggle("seen-through", seeThrough);
  byId("lift").hidden = locked.length === 0;
  lift(seeThrough ? locked : next, seeThrough, bridged);
  if (picking) explain(locked);
  document.body.classList.toggle("picking", picking);
  [byId("stuck").hidden, byId("close-ups").hidden] = [!picking, picking];
  byId("close-ups").replaceChildren(...(next.length ? [...spots] : []).sort(leftFirst).map(closeUp));
  describe(faces.length - gone.size);
  if (bridged.length) byId("status").textContent = BRIDGE_KEY;
  if (seeThrough) byId("status").textContent = picking ? HOLDERS_KEY : LOCK_KEY;
  frame();
  if (played === moves.length) pause();
}

const leftFirst = ([x], [x2]) => x - x2;

function explain(tiles) {
  const list = new Intl.ListFormat("en");
  const lines = tiles.map((tile) => {
    const ways = Object.entries(holds[tile]).filter(([, by]) => by.length);
    const held = ways.map(([how, by]) => `${how} ${list.format(by.map((other) => names[other]))}`);
    const line = document.createElement("li");
    line.textContent = `On level ${levels[tile]}: ${held.join("; ") || "free"}`;
    return line;
  });
  byId("holds").replaceChildren(...lines);
  for (const holder of tiles.flatMap((tile) => Object.values(holds[tile]).flat())) {
    const [x, y] = places[holder];
    lifted.prepend(shape("rect", { class: "holder", x, y, width: WIDTH, height: HEIGHT, rx: 5 }));
  }
}

function describe(left) {
  const counts = left ? `${left} tiles, ${free[played].length} free` : "No tiles left";
  byId("status").textContent = counts;
  const name = list.children[played]?.querySelector("span").cloneNode(true);
  const end = left ? `The moves end here, with ${left} tiles left.` : "The board is clear!";
  const number = `Move ${played + 1} of ${moves.length}: `;
  byId("move").replaceChildren(...(name ? [number, name] : [end]));
  [...list.children].forEach((item, index) => {
    item.classList.toggle("done", index < played);
    if (index === played) item.setAttribute("aria-current", "step");
    else item.removeAttribute("aria-current");
  });
  byId("slider").value = played;
  for (const id of ["first", "back"]) byId(id).ariaDisabled = played === 0;
  for (const id of ["next", "last"]) byId(id).ariaDisabled = played === moves.length;
}

// scrollIntoView would also move the page, or the notebook around it.
function scrollList() {
  const item = list.children[Math.min(played, moves.length - 1)];
  if (item) list.scrollTop = item.offsetTop + (item.offsetHeight - list.clientHeight) / 2;
}

// The address holds the place, so that Reload, Back and a bookmark return to it.
function remember() {
  try {
    history.replaceState(null, "", `#move=${played + 1}`);
  } catch {
    // A notebook's frame has no address of its own.
  }
}

function recall() {
  pause();
  show(Number(location.hash.match(/^#move=(\d+)$/)?.[1] ?? (holds ? moves.length + 1 : 1)) - 1);
  scrollList();
}

function advance(step) {
  show(step);
  scrollList();
  remember();
}

function go(step) {
  pause();
  advance(step);
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function play() {
  if (played === moves.length) advance(0);
  timer = setInterval(() => advance(played + 1), MILLISECONDS_A_MOVE);
  byId("play").textContent = "Pause";
}

// Controls

const onClick = (id, act) => byId(id).addEventListener("click", act);
const controls = [
  ["first", "Home", () => go(0)],
  ["back", "ArrowLeft", () => go(played - 1)],
  ["next", "ArrowRight", () => go(played + 1)],
  ["last", "End", () => go(moves.length)],
];
for (const [id, key, act] of moves.length ? controls : []) {
  onClick(id, act);
  document.addEventListener("keydown", (event) => {
    if (event.target === byId("face")) return;
    if (event.key !== key || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act();
  });
}
onClick("play", () => (timer ? pause() : play()));
onClick("larger", () => zoom(Math.min(scale * ZOOM_STEP, 2 * LARGEST_FIT)));
onClick("smaller", () => zoom(scale / ZOOM_STEP));
onClick("fit", () => zoom("fit"));
onClick("lift", () => {
  byId("lift").ariaPressed = byId("lift").ariaPressed !== "true";
  show(played);
});
byId("face").addEventListener("change", () => show(played));
// A finger cannot hover, so a tap names the tile. Where the moves end, it also picks its face.
onClick("board", (event) => {
  const face = event.target.closest(".face");
  if (!face) return;
  const hasIt = (option) => option.value.split(" ").includes(face.dataset.tile);
  if (!byId("stuck").hidden) {
    byId("face").value = [...byId("face").options].find(hasIt).value;
    show(played);
  }
  byId("status").textContent = face.querySelector("title").textContent;
});
// The list stays still under the pointer, or a second click would land on another move.
[...list.children].forEach((item, index) =>
  item.addEventListener("click", () => {
    pause();
    show(index);
    remember();
  }),
);
byId("slider").max = moves.length;
byId("slider").addEventListener("input", (event) => {
  pause();
  show(Number(event.target.value));
  scrollList();
});
// Browsers ration changes of address, so a drag makes only one.
byId("slider").addEventListener("change", remember);
addEventListener("hashchange", recall);
recall();
new ResizeObserver(fitToWindow).observe(byId("table"));
