// What each gesture means: a pure state machine that knows nothing of pixels or drawing.

import { OFF } from "./position.js";
import {
  beginTurn,
  canMove,
  carry,
  enter,
  isComplete,
  moveByDie,
  swapDice,
  takeBack,
  wayBack,
} from "./turn.js";

/** @import { Prompt } from "../lib/contract.js" */
/** @import { BoardAction, Control, Gestures, Input, Options, Target, Turn } from "./types.js" */
/** @typedef {{ state: Gestures, action?: BoardAction }} Outcome */

/** A second tap this soon is a finger bouncing, or a double click from habit. */
const BOUNCE_MS = 300;
/** The large cube appears where the dice lie, perhaps under a finger on its way to roll. */
const OFFER_GUARD_MS = 500;

/** @type {Gestures} */
export const AT_REST = {
  prompt: null,
  turn: null,
  press: null,
  selected: null,
  offering: false,
  sent: false,
  guard: { controls: [], until: 0 },
};

/** Starts afresh on a new prompt. @type {(state: Gestures, prompt: Prompt | null, time: number) => Gestures} */
export function prompted(state, prompt, time) {
  return {
    ...AT_REST,
    prompt,
    turn: prompt?.for === "play" ? beginTurn(prompt.graph, prompt.dice) : null,
    // The guard outlives the prompt, since the roll can arrive between the two taps.
    guard:
      prompt?.for === "take"
        ? { controls: ["offer", "drop", "beaver"], until: time + OFFER_GUARD_MS }
        : state.guard,
  };
}

/** The controls that lie on top of the points just now. @type {(state: Gestures) => Control[]} */
export function liveControls({ prompt, offering }) {
  switch (prompt?.for) {
    case "roll":
      if (offering) return ["offer", "cube"];
      if (prompt.byHand) return prompt.mayDouble ? ["cube"] : [];
      return prompt.mayDouble ? ["dice", "cube"] : ["dice"];
    case "play":
      return ["dice"];
    case "take":
      return prompt.mayBeaver ? ["offer", "drop", "beaver"] : ["offer", "drop"];
    default:
      return [];
  }
}

/** The point whose checker a press there would lift. @type {(state: Gestures, target: Target) => number | null} */
export function liftable({ turn }, target) {
  if (!turn || target.kind !== "point") return null;
  const { point } = target;
  return canMove(turn, point) || wayBack(turn, point) !== null ? point : null;
}

/** @type {(state: Gestures, kind: Target["kind"], time: number) => boolean} */
export const isGuarded = ({ guard }, kind, time) =>
  time < guard.until && guard.controls.some((control) => control === kind);

/** @type {(state: Gestures, input: Input, taps: Options["taps"]) => Outcome} */
export function react(state, input, taps) {
  if (!state.prompt || state.sent) return { state };
  const { press, turn } = state;
  switch (input.type) {
    case "press": {
      const { target, time } = input;
      if (isGuarded(state, target.kind, time)) return { state };
      return {
        state: { ...state, press: { target, lifted: liftable(state, target), dragging: false } },
      };
    }
    case "drag":
      return { state: press ? { ...state, press: { ...press, dragging: true } } : state };
    case "release":
      return release(state, input.target, input.time, taps);
    case "cancel":
      return { state: { ...state, press: null } };
    case "escape":
      return { state: clearSelection(state) };
    case "right-click":
      return { state: turn && !press ? withTurn(state, takeBack(turn)) : clearSelection(state) };
  }
}

/** @type {(state: Gestures) => Gestures} */
export const clearSelection = (state) => ({
  ...state,
  press: null,
  selected: null,
  offering: false,
});

/** @type {(state: Gestures, turn: Turn | null) => Gestures} */
export const withTurn = (state, turn) => ({ ...clearSelection(state), turn: turn ?? state.turn });

/** @type {(state: Gestures, action: BoardAction) => Outcome} */
export const send = (state, action) => ({ state: { ...state, sent: true }, action });

/** @type {(state: Gestures, control: Control, time: number) => Gestures} */
const guarded = (state, control, time) => ({
  ...state,
  guard: { controls: [control], until: time + BOUNCE_MS },
});

/** @type {(held: Gestures, end: Target, time: number, taps: Options["taps"]) => Outcome} */
function release(held, end, time, taps) {
  const { press, turn } = held;
  if (!press) return { state: held };
  const state = { ...held, press: null };
  const start = press.target;
  const touched = !press.dragging || end.kind === start.kind ? start.kind : null;

  if (state.offering) {
    if (touched === "offer") return send(state, { kind: "double" });
    // The dice come back as the cube leaves, and this tap's bounce must not roll them.
    return { state: guarded(clearSelection(state), "dice", time) };
  }
  switch (touched) {
    case "dice":
      return touchDice(guarded(clearSelection(state), "dice", time));
    case "cube":
      return { state: { ...guarded(state, "cube", time), offering: true } };
    case "offer":
      return send(state, { kind: "take" });
    case "drop":
    case "beaver":
      return send(state, { kind: touched });
  }
  if (!turn) return { state };
  if (press.dragging) return { state: withTurn(state, putDown(turn, press.lifted, end)) };
  return {
    state: start.kind === "point" ? tap(state, turn, start.point, taps) : clearSelection(state),
  };
}

/** @type {(state: Gestures) => Outcome} */
export function touchDice(state) {
  const { turn } = state;
  if (!turn) return send(state, { kind: "roll" });
  if (!isComplete(turn)) return { state: withTurn(state, swapDice(turn)) };
  return send(state, { kind: "play", steps: turn.path.map(({ from, to }) => ({ from, to })) });
}

/** The point that a checker released here goes to. @type {(target: Target) => number | null} */
export function destination(target) {
  if (target.kind === "edge") return OFF;
  return target.kind === "point" ? target.point : null;
}

/** @type {(turn: Turn, from: number | null, end: Target) => Turn | null} */
function putDown(turn, from, end) {
  const to = destination(end);
  if (from === null || to === null) return null;
  return to === wayBack(turn, from) ? takeBack(turn) : carry(turn, from, to);
}

/** @type {(state: Gestures, turn: Turn, point: number, taps: Options["taps"]) => Gestures} */
function tap(state, turn, point, taps) {
  const entered = enter(turn, point);
  if (entered) return withTurn(state, entered);
  if (taps === "move") return withTurn(state, moveByDie(turn, point));

  const { selected } = state;
  const carried = selected === null ? null : carry(turn, selected, point);
  if (carried) return withTurn(state, carried);
  return { ...state, selected: point !== selected && canMove(turn, point) ? point : null };
}
