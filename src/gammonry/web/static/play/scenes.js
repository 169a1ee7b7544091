// From stored actions to what the board shows, at rest and beat by beat. Every function is pure.

import { afterSteps, other } from "../board/position.js";
import { eventText } from "./words.js";

/** @import { Prompt, Scene, Throw } from "../board/types.js" */
/** @import { Colour, MatchEvent, MatchState, Pair, Waiting } from "../protocol.js" */
/** @typedef {{ scene: Scene, text: string, ms: number }} Beat One picture, and how long it stays. */
/** @typedef {MatchEvent & { kind: "play" }} PlayEvent */

/** The pace of a pleasant opponent, in milliseconds. */
const PACE = {
  breath: 220,
  handover: 320,
  dice: 520,
  step: 270,
  dance: 1000,
  opening: 1100,
  word: 800,
};

/** The dice last thrown. @type {(events: MatchEvent[], colours: Pair<Colour>) => Throw | undefined} */
function lastThrow(events, colours) {
  const event = events.findLast(({ kind }) => kind === "opening" || kind === "roll");
  if (event?.kind === "roll") {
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
      return { ...scene, thrown: thrown && { ...thrown, apart: true } };
    case "roll":
      return { ...scene, thrown };
    case "play": {
      const before = events[events.length - 2].table.checkers;
      const trail = { by: event.by, before, steps: event.steps, arrows };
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

/** The last of these actions, a play, one step at a time. @type {(events: MatchEvent[], play: PlayEvent, state: MatchState) => Beat[]} */
function playBeats(events, play, { colours, names }) {
  const { table } = events[events.length - 2];
  const text = eventText(play, names);
  if (play.steps.length === 0)
    return [{ scene: sceneAfter(events, colours, false), text, ms: PACE.dance }];
  const start = { colours, mover: play.by, thrown: lastThrow(events, colours) };
  return play.steps.map((_, index) => {
    const checkers = afterSteps(table.checkers, play.by, play.steps.slice(0, index + 1));
    return { scene: { ...start, table: { ...table, checkers } }, text, ms: PACE.step };
  });
}

/** How the last of these actions is shown as it happens. @type {(events: MatchEvent[], state: MatchState) => Beat[]} */
export function beatsOf(events, state) {
  const event = events[events.length - 1];
  const scene = sceneAfter(events, state.colours, false);
  const text = eventText(event, state.names);
  const own = event.by === "near";
  switch (event.kind) {
    case "opening": {
      const together = { ...scene, thrown: lastThrow(events, state.colours) };
      return [
        { scene, text, ms: PACE.opening },
        { scene: together, text, ms: own ? 0 : PACE.dice },
      ];
    }
    case "roll":
      return own ? [] : [{ scene, text, ms: PACE.dice }];
    case "play":
      if (!own) return [...playBeats(events, event, state), { scene, text, ms: PACE.breath }];
      // Outlasts a bounced tap, which might otherwise land on a card that follows.
      return [
        {
          scene: { table: event.table, colours: state.colours, mover: "near" },
          text,
          ms: PACE.handover,
        },
      ];
    case "double":
    case "resign":
      // The opponent's offer needs no pause: it stays until it is answered.
      return own ? [{ scene, text, ms: PACE.word }] : [];
    case "take":
    case "beaver":
    case "decline":
      return [{ scene, text, ms: own ? 2 * PACE.breath : 1.5 * PACE.word }];
    default:
      return [];
  }
}

/** The opponent's last play in this game, again from the roll. Empty if there is none. @type {(events: MatchEvent[], state: MatchState) => Beat[]} */
export function replayBeats(events, state) {
  const index = events.findLastIndex(({ kind, by }) => kind === "play" && by === "far");
  const play = events[index];
  if (play?.kind !== "play" || play.game !== events.at(-1)?.game) return [];
  const through = events.slice(0, index + 1);
  const last = sceneAfter(through, state.colours, true);
  const text = `Replay: ${eventText(play, state.names)}`;
  return [
    { scene: { ...last, table: events[index - 1].table, trail: undefined }, text, ms: PACE.dice },
    ...playBeats(through, play, state).map((beat) => ({ ...beat, text, ms: 1.5 * beat.ms })),
    { scene: last, text, ms: PACE.word },
  ];
}

/** @type {(waiting: Waiting, thrown: Throw | undefined) => Prompt | undefined} */
function promptOf(waiting, thrown) {
  if (waiting.for === "opening") return { for: "roll", mayDouble: false };
  if (waiting.for === "nothing" || waiting.by === "far") return undefined;
  if (waiting.for === "roll") return { for: "roll", mayDouble: waiting.may_double };
  if (waiting.for === "take") return { for: "take", mayBeaver: waiting.may_beaver };
  if (waiting.for !== "play" || !waiting.graph || !thrown) return undefined;
  return { for: "play", dice: thrown.faces.map(({ value }) => value), graph: waiting.graph };
}

/** If the opponent has just played: its dice, and marks on the checkers that it moved. @type {(events: MatchEvent[], colours: Pair<Colour>) => Scene | undefined} */
function afterOpponent(events, colours) {
  const last = events.at(-1);
  return last?.kind === "play" && last.by === "far"
    ? sceneAfter(events, colours, false)
    : undefined;
}

/** The board once every action has been shown. @type {(events: MatchEvent[], state: MatchState) => Scene} */
export function restingScene(events, { waiting, colours, table }) {
  const last = events.at(-1);
  const thrown = lastThrow(events, colours);
  const scene = { table, colours, prompt: promptOf(waiting, thrown) };
  switch (waiting.for) {
    case "play":
      return {
        ...scene,
        mover: waiting.by,
        thrown,
        trail: afterOpponent(events.slice(0, -1), colours)?.trail,
      };
    case "take":
      return { ...scene, mover: other(waiting.by), offer: waiting.value };
    case "roll":
    case "accept":
      return { ...afterOpponent(events, colours), ...scene, mover: waiting.by };
    default:
      // A finished game stays on the board until the next begins.
      return { ...scene, mover: "near", table: last ? { ...last.table, away: table.away } : table };
  }
}
