"use strict";
const byId = (id) => document.getElementById(id);
const { tiles, moves, free, overhead } = JSON.parse(byId("steps").textContent);
const list = document.querySelector("ol");
const MILLISECONDS_A_MOVE = 700;
let played = 0;
let timer = null;

function show(step) {
  played = Math.max(0, Math.min(moves.length, step));
  const gone = moves.slice(0, played).flat();
  const next = moves[played] ?? [];
  for (const part of document.querySelectorAll("[data-tile]")) {
    const tile = Number(part.dataset.tile);
    part.classList.toggle("gone", gone.includes(tile));
    part.classList.toggle("is-free", free[played].includes(tile));
    part.classList.toggle("next", next.includes(tile));
    part.classList.toggle("overhead", overhead[played]?.includes(tile) ?? false);
  }
  [...list.children].forEach((item, index) => {
    item.classList.toggle("done", index < played);
    item.ariaCurrent = index === played ? "step" : null;
  });
  // scrollIntoView would also move the page, or the notebook around it.
  const current = list.children[Math.min(played, moves.length - 1)];
  if (current) list.scrollTop = current.offsetTop - list.clientHeight / 2;
  byId("slider").value = played;
  byId("status").textContent = describe(tiles - gone.length, next.length > 0);
  if (played === moves.length) pause();
}

function describe(left, hasNext) {
  const progress = moves.length ? `Played ${played} of ${moves.length}. ` : "";
  const board = left ? `${left} tiles left, ${free[played].length} free.` : "The board is clear.";
  return progress + board + (hasNext ? " The yellow pair goes next." : "");
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function play() {
  if (played === moves.length) show(0);
  timer = setInterval(() => show(played + 1), MILLISECONDS_A_MOVE);
  byId("play").textContent = "Pause";
}

function go(step) {
  pause();
  show(step);
}

const controls = [
  ["first", "Home", () => go(0)],
  ["back", "ArrowLeft", () => go(played - 1)],
  ["next", "ArrowRight", () => go(played + 1)],
  ["last", "End", () => go(moves.length)],
];
for (const [id, key, act] of controls) {
  byId(id).addEventListener("click", act);
  document.addEventListener("keydown", (event) => {
    if (event.key !== key || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act();
  });
}
byId("play").addEventListener("click", () => (timer ? pause() : play()));
byId("slider").max = moves.length;
byId("slider").addEventListener("input", (event) => go(Number(event.target.value)));
[...list.children].forEach((item, index) => item.addEventListener("click", () => go(index)));
document.querySelector("nav").hidden = list.hidden = moves.length === 0;
show(0);
