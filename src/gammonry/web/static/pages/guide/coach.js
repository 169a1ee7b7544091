// What the sandbox says of each gesture, and what it suggests next. Every function is pure.

import { OFF } from "../../board/position.js";
import { canMove, isComplete } from "../../board/turn.js";

/** @import { Options, Turn } from "../../board/types.js" */
/** @import { Edge } from "../../lib/protocol.js" */
/** @typedef {keyof typeof TASKS} Task */
/** @typedef {{ text: string, task?: Task }} News */

/** In the order that they are suggested. */
export const TASKS = {
  hit: "Hit the blot",
  back: "Take it back",
  swap: "Swap the dice",
  off: "Bear off",
  finish: "Play both dice",
};

/** @param {Edge} step */
const written = ({ from, to, hit }) => `${from}/${to === OFF ? "off" : to}${hit ? "*" : ""}`;

/** @param {Edge} step */
const placeReached = ({ to }) => (to === OFF ? "the tray" : to);

/** @type {(step: Edge) => News} */
function stepNews(step) {
  if (step.hit) return { text: `${written(step)}: a hit! White goes to the bar.`, task: "hit" };
  if (step.to === OFF) return { text: `${written(step)}: one checker borne off.`, task: "off" };
  return { text: `${written(step)}: that was the ${step.die}.` };
}

/** Null where nothing has changed. @type {(before: Turn, after: Turn) => News | null} */
export function newsOf(before, after) {
  if (after.path.length > before.path.length) return stepNews(after.path[after.path.length - 1]);
  const undone = before.path[after.path.length];
  if (undone) {
    const blot = undone.hit ? ", and White’s blot is where it was" : "";
    return { text: `${written(undone)} is taken back${blot}.`, task: "back" };
  }
  if (after.dice[0] === before.dice[0]) return null;
  return { text: `Swapped: the ${after.dice[0]} comes first now.`, task: "swap" };
}

/** The first thing not yet tried that can be done from here. @type {(turn: Turn, tried: Set<Task>, taps: Options["taps"]) => string} */
export function advice(turn, tried, taps) {
  if (tried.size === Object.keys(TASKS).length) return "That is all. Go and play!";
  const last = turn.path.at(-1);
  const spent = turn.path.map(({ die }) => die);
  if (!tried.has("hit") && canMove(turn, 5)) return "Drag a checker from 5 to 3.";
  if (last && (isComplete(turn) || !tried.has("hit") || !tried.has("back") || !tried.has("swap"))) {
    return `To take it back, drag from ${placeReached(last)} to ${last.from}.`;
  }
  if (!tried.has("swap")) return "Tap the dice to swap them.";
  if (tried.has("off") || spent.includes(6)) {
    if (taps === "select") return "Tap a checker on 6, then one of its rings.";
    return `Tap a checker on 6 to play the ${turn.dice.find((die) => !spent.includes(die))}.`;
  }
  const aTapWillDo = taps === "move" && (turn.dice[0] === 6 || spent.includes(2));
  return aTapWillDo ? "Tap a checker on 6 to bear it off." : "Drag a checker from 6 to the tray.";
}
