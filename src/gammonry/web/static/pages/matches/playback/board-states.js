// From stored actions to what the board shows. Every function is pure.

import { other } from "../../../board/position.js";

/** @import { Pair } from "../../../board/types.js" */
/** @import { Colour, MatchEvent, Prompt, Scene, Side, ThrownDice } from "../../../lib/contract.js" */
/** @import { MatchState } from "../types.js" */

/** The dice last thrown. @type {(events: MatchEvent[], colours: Pair<Colour>) => ThrownDice | undefined} */
export function lastThrow(events, colours) {
  const event = events.findLast(({ kind }) => ["opening", "roll", "set up"].includes(kind));
  if ((event?.kind === "roll" || event?.kind === "set up") && event.dice) {
    const values = event.dice.toSorted((a, b) => b - a);
    return { by: event.by, faces: values.map((value) => ({ value, colour: colours[event.by] })) };
  }
  if (event?.kind !== "opening") return undefined;
  const white = colours.near === "white" ? "near" : "far";
  const faces = /** @type {const} */ ([white, other(white)]).map((side) => ({
    value: event.dice[side],
    colour: colours[side],
  }));
  return { by: event.by, faces };
}

/** The board just after the last of these actions. @type {(events: MatchEvent[], colours: Pair<Colour>, arrows: boolean) => Scene} */
export function sceneAfter(events, colours, arrows) {
  const event = events[events.length - 1];
  const scene = { table: event.table, colours, mover: event.by };
  const thrown = lastThrow(events, colours);
  switch (event.kind) {
    case "opening":
      return { ...scene, thrown: thrown && { ...thrown, split: true } };
    case "set up":
    case "roll":
      return { ...scene, thrown };
    case "play": {
      const trail = { by: event.by, before: event.before, steps: event.steps, arrows };
      return { ...scene, thrown: thrown && { ...thrown, spent: !arrows }, trail };
    }
    case "double":
      return { ...scene, offer: event.value };
    case "take":
    case "drop":
    case "beaver":
      return { ...scene, mover: other(event.by) };
    default:
      return scene;
  }
}

/** @type {(state: MatchState, thrown: ThrownDice | undefined) => Prompt | undefined} */
function promptOf({ waiting, terms, watching, online }, thrown) {
  const byHand = terms.dice_by_hand;
  if (watching || online?.awaited === "far") return undefined;
  if (waiting.for === "opening") return { for: "roll", mayDouble: false, byHand };
  if (waiting.for === "nothing" || waiting.by === "far") return undefined;
  if (waiting.for === "roll") return { for: "roll", mayDouble: waiting.may_double, byHand };
  if (waiting.for === "take") return { for: "take", mayBeaver: waiting.may_beaver };
  if (waiting.for !== "play" || !waiting.graph || !thrown) return undefined;
  return { for: "play", dice: thrown.faces.map(({ value }) => value), graph: waiting.graph };
}

/** Shows the opponent's dice and marks the moved checkers, if the opponent has just played. @type {(events: MatchEvent[], colours: Pair<Colour>) => Scene | undefined} */
function afterOpponent(events, colours) {
  const last = events.at(-1);
  return last?.kind === "play" && last.by === "far"
    ? sceneAfter(events, colours, false)
    : undefined;
}

/**
 * Whose point numbers are shown while a double or a resignation is offered and answered. No checker
 * moves meanwhile, so a player keeps their own, and a spectator those of the side that offered.
 * @type {(state: MatchState, offerer: Side) => Side}
 */
export const numberedFor = ({ watching }, offerer) => (watching ? offerer : "near");

/** The board once every action has been shown. @type {(events: MatchEvent[], state: MatchState) => Scene} */
export function restingScene(events, state) {
  const { waiting, colours, table } = state;
  const last = events.at(-1);
  const thrown = lastThrow(events, colours);
  const scene = { table, colours, prompt: promptOf(state, thrown) };
  switch (waiting.for) {
    case "play":
      return {
        ...scene,
        mover: waiting.by,
        thrown,
        trail: afterOpponent(events.slice(0, -1), colours)?.trail,
      };
    case "take":
      return { ...scene, mover: numberedFor(state, other(waiting.by)), offer: waiting.value };
    case "accept":
      return {
        ...afterOpponent(events, colours),
        ...scene,
        mover: numberedFor(state, other(waiting.by)),
      };
    case "roll":
      return { ...afterOpponent(events, colours), ...scene, mover: waiting.by };
    default:
      // A finished game stays on the board until the next begins.
      return { ...scene, mover: "near", table: last ? { ...last.table, away: table.away } : table };
  }
}
