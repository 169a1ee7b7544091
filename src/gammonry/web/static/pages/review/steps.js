// Moving through a match by buttons, keys, and a swipe across the board.

import { byId } from "../../lib/dom.js";

/** @import { ReviewedMove } from "../../lib/contract.js" */
/** @typedef {"previous" | "next" | "previous-mistake" | "next-mistake" | "previous-game" | "next-game" | "first" | "last"} Jump */

const SWIPE_PIXELS = 40;

/** @type {Record<string, string>} */
const KEYS = {
  ArrowLeft: "previous",
  ArrowRight: "next",
  ArrowUp: "previous-mistake",
  ArrowDown: "next-mistake",
  PageUp: "previous-game",
  PageDown: "next-game",
  Home: "first",
  End: "last",
  c: "cube",
  f: "flip",
  m: "whose",
  s: "summary",
  w: "why",
  Escape: "back",
  "?": "keys",
};

/** Where each jump leads from here. @type {(moves: ReviewedMove[], here: ReviewedMove, isMistake: (move: ReviewedMove) => boolean) => Record<Jump, ReviewedMove | undefined>} */
export function destinationsFrom(moves, here, isMistake) {
  const lines = moves.filter(({ quiet }) => !quiet);
  const before = lines.filter(({ seq }) => seq < here.seq);
  const after = lines.filter(({ seq }) => seq > here.seq);
  return {
    previous: before.at(-1),
    next: after[0],
    "previous-mistake": before.findLast(isMistake),
    "next-mistake": after.find(isMistake),
    "previous-game": before.find(({ game }) => game === before.at(-1)?.game),
    "next-game": after.find(({ game }) => game > here.game),
    first: before[0],
    last: after.at(-1),
  };
}

/** @param {(command: string) => void} run */
export function listen(run) {
  for (const button of document.querySelectorAll("[data-do]")) {
    button.addEventListener("click", () => run(button.getAttribute("data-do") ?? ""));
  }

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const command = KEYS[key.length === 1 ? key.toLowerCase() : key];
    if (!command || event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector("dialog[open], :popover-open")) return;
    // A control that was reached by keys keeps its own arrows.
    const isControl = target instanceof Element && target.matches(":is(input, select)");
    if (isControl && key.startsWith("Arrow") && !byPointer) return;
    event.preventDefault();
    run(command);
  });
  let byPointer = false;
  document.addEventListener("pointerdown", () => {
    byPointer = true;
  });
  document.addEventListener("keyup", ({ key }) => {
    if (key === "Tab") byPointer = false;
  });

  const board = byId("board");
  let start = 0;
  board.addEventListener("pointerdown", ({ clientX }) => {
    start = clientX;
  });
  // Otherwise Chromium takes a quick swipe for a fling, and spends the next tap on stopping it.
  board.addEventListener("touchmove", (event) => {
    const across = event.touches[0].clientX - start;
    if (event.cancelable && Math.abs(across) >= SWIPE_PIXELS) event.preventDefault();
  });
  board.addEventListener("pointerup", ({ clientX }) => {
    const across = clientX - start;
    run(Math.abs(across) < SWIPE_PIXELS ? "back" : across < 0 ? "next" : "previous");
  });
}
