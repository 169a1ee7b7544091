// The board without a pointer: what each command does, and which key gives it. All pure.

import { clearSelection, isGuarded, liveControls, send, touchDice, withTurn } from "./gestures.js";
import { canMove, completeBy, movable, moveByDie, takeBack } from "./turn.js";

/** @import { Outcome } from "./gestures.js" */
/** @import { Command, Gestures, Turn } from "./types.js" */

/** @type {Record<string, Command>} */
const KEYS = {
  " ": { do: "dice" },
  arrowright: { do: "next" },
  arrowleft: { do: "previous" },
  enter: { do: "confirm" },
  backspace: { do: "take-back" },
  d: { do: "double" },
  t: { do: "take" },
  x: { do: "drop" },
  b: { do: "beaver" },
};

/** @type {(key: string) => Command | undefined} */
export const commandFor = (key) =>
  /^[1-6]$/.test(key) ? { do: "step", die: Number(key) } : KEYS[key.toLowerCase()];

/** @type {(state: Gestures, command: Command, time: number) => Outcome} */
export function runCommand(state, command, time) {
  if (state.sent || state.press) return { state };
  const controls = liveControls(state);
  if (state.offering) {
    if (command.do === "confirm") return send(state, { kind: "double" });
    return { state: command.do === "double" ? state : clearSelection(state) };
  }
  switch (command.do) {
    case "dice":
      return controls.includes("dice") ? touchDice(clearSelection(state)) : { state };
    case "double":
      return { state: { ...state, offering: controls.includes("cube") } };
    case "take":
    case "drop":
    case "beaver": {
      const control = command.do === "take" ? "offer" : command.do;
      const allowed = controls.includes(control) && !isGuarded(state, control, time);
      return allowed ? send(state, { kind: command.do }) : { state };
    }
    default:
      return { state: state.turn ? build(state, state.turn, command) : state };
  }
}

/** @type {(state: Gestures, turn: Turn, command: Command) => Gestures} */
function build(state, turn, command) {
  switch (command.do) {
    case "next":
    case "previous":
      return select(state, turn, command.do === "next");
    case "confirm":
      return state.selected === null ? select(state, turn, true) : step(state, turn);
    case "step":
      return step(state, turn, command.die);
    case "take-back":
      return withTurn(state, takeBack(turn));
    case "lay":
      return withTurn(state, completeBy({ ...turn, path: [] }, command.steps));
    default:
      return state;
  }
}

/** Selects the next movable checker. Forwards is the direction in which they move. @type {(state: Gestures, turn: Turn, forwards: boolean) => Gestures} */
function select(state, turn, forwards) {
  const points = forwards ? movable(turn) : movable(turn).reverse();
  const index = state.selected === null ? -1 : points.indexOf(state.selected);
  return { ...state, selected: points[(index + 1) % points.length] ?? null };
}

/** Moves the selected checker. The selection stays if it can, or else follows the checker. @type {(state: Gestures, turn: Turn, die?: number) => Gestures} */
function step(state, turn, die) {
  const next = state.selected === null ? null : moveByDie(turn, state.selected, die);
  if (!next) return state;
  const { from, to } = next.path[next.path.length - 1];
  const selected = [from, to].find((point) => canMove(next, point)) ?? null;
  return { ...withTurn(state, next), selected };
}
