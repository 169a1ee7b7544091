// What the sandbox says of each gesture, and what it suggests next. Every function is pure.

import { OFF } from "../../board/position.js";
import { canMove, isComplete } from "../../board/turn.js";
import { gettext } from "../../lib/messages.js";

/** @import { Options, Turn } from "../../board/types.js" */
/** @import { Edge } from "../../lib/contract.js" */
/** @typedef {keyof typeof TASKS} Task */
/** @typedef {{ text: string, task?: Task }} News */

/** The tasks are suggested in this order. */
export const TASKS = {
  hit: gettext("Hit the blot"),
  back: gettext("Take it back"),
  swap: gettext("Swap the dice"),
  off: gettext("Bear off"),
  finish: gettext("Play both dice"),
};

/** @param {Edge} step */
const written = ({ from, to, hit }) => `${from}/${to === OFF ? "off" : to}${hit ? "*" : ""}`;

/** @type {(edge: Edge) => News} */
function stepNews(edge) {
  const step = written(edge);
  if (edge.hit)
    return { text: gettext("%(step)s: a hit! White goes to the bar.", { step }), task: "hit" };
  if (edge.to === OFF)
    return { text: gettext("%(step)s: one checker borne off.", { step }), task: "off" };
  return { text: gettext("%(step)s: that was the %(die)s.", { step, die: edge.die }) };
}

/** What to say of a change to the turn, or null if there was none. @type {(before: Turn, after: Turn) => News | null} */
export function newsOf(before, after) {
  if (after.path.length > before.path.length) return stepNews(after.path[after.path.length - 1]);
  const undone = before.path[after.path.length];
  if (undone) {
    const step = written(undone);
    const text = undone.hit
      ? gettext("%(step)s is taken back, and White’s blot is where it was.", { step })
      : gettext("%(step)s is taken back.", { step });
    return { text, task: "back" };
  }
  if (after.dice[0] === before.dice[0]) return null;
  return {
    text: gettext("Swapped: the %(die)s comes first now.", { die: after.dice[0] }),
    task: "swap",
  };
}

/** The first thing not yet tried that can be done from here. @type {(turn: Turn, tried: Set<Task>, taps: Options["taps"]) => string} */
export function advice(turn, tried, taps) {
  if (tried.size === Object.keys(TASKS).length) return gettext("That is all. Go and play!");
  const last = turn.path.at(-1);
  const spent = turn.path.map(({ die }) => die);
  if (!tried.has("hit") && canMove(turn, 5)) return gettext("Drag a checker from 5 to 3.");
  if (last && (isComplete(turn) || !tried.has("hit") || !tried.has("back") || !tried.has("swap"))) {
    const { from, to } = last;
    return to === OFF
      ? gettext("To take it back, drag from the tray to %(from)s.", { from })
      : gettext("To take it back, drag from %(to)s to %(from)s.", { from, to });
  }
  if (!tried.has("swap")) return gettext("Tap the dice to swap them.");
  if (tried.has("off") || spent.includes(6)) {
    if (taps === "select") return gettext("Tap a checker on 6, then one of its rings.");
    const [die] = turn.dice.filter((each) => !spent.includes(each));
    return gettext("Tap a checker on 6 to play the %(die)s.", { die });
  }
  const aTapWillDo = taps === "move" && (turn.dice[0] === 6 || spent.includes(2));
  return aTapWillDo
    ? gettext("Tap a checker on 6 to bear it off.")
    : gettext("Drag a checker from 6 to the tray.");
}
