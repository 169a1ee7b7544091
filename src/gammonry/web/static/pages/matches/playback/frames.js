// How an action is acted out: a few pictures, each for a moment. Every function is pure.

import { afterSteps, other } from "../../../board/position.js";
import { eventText, whose } from "../text/events.js";
import { lastThrow, numberedFor, sceneAfter } from "./board-states.js";

/** @import { Scene } from "../../../board/types.js" */
/** @import { MatchEvent, MatchState, Step } from "../../../lib/protocol.js" */
/** @typedef {MatchEvent & { kind: "play" }} PlayEvent */
/**
 * @typedef {object} Beat
 * @property {Scene} scene
 * @property {string} text
 * @property {number} ms How long it stays, at the normal speed.
 * @property {Step} [step] The one that it shows.
 * @property {boolean} [guards] It keeps a stray touch from what follows, so no speed shortens it.
 * @property {boolean} [turning] The board turns round to the other person.
 */

/** The pace of a pleasant opponent, in milliseconds. */
const PACE = {
  breath: 220,
  handover: 320,
  dice: 520,
  step: 270,
  dance: 1000,
  opening: 1100,
  turnRound: 1000,
  word: 800,
  /** Systems take two clicks up to half a second apart for a double one. */
  doubleTap: 600,
};

/** The last of these actions, a play, one step at a time. @type {(events: MatchEvent[], play: PlayEvent, state: MatchState) => Beat[]} */
function playBeats(events, play, { colours, names }) {
  const { table } = events[events.length - 2];
  const text = eventText(play, names);
  if (play.steps.length === 0)
    return [{ scene: sceneAfter(events, colours, false), text, ms: PACE.dance }];
  const start = { colours, mover: play.by, thrown: lastThrow(events, colours) };
  return play.steps.map((step, index) => {
    const checkers = afterSteps(table.checkers, play.by, play.steps.slice(0, index + 1));
    return { scene: { ...start, table: { ...table, checkers } }, text, ms: PACE.step, step };
  });
}

/** How the last of these actions is shown as it happens. @type {(events: MatchEvent[], state: MatchState) => Beat[]} */
export function beatsOf(events, state) {
  const event = events[events.length - 1];
  const scene = sceneAfter(events, state.colours, false);
  const text = eventText(event, state.names);
  const own = event.by === "near" && !state.watching;
  const answered = { ...scene, mover: numberedFor(state, other(event.by)) };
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
      if (!own || event.automatic) {
        const rolled = sceneAfter(events.slice(0, -1), state.colours, false);
        const dice = own ? [{ scene: rolled, text, ms: PACE.word }] : [];
        return [...dice, ...playBeats(events, event, state), { scene, text, ms: PACE.breath }];
      }
      // Outlasts a bounced tap, which might otherwise land on a card that follows.
      return [
        {
          scene: { table: event.table, colours: state.colours, mover: "near" },
          text,
          ms: event.end ? PACE.doubleTap : PACE.handover,
          guards: true,
        },
      ];
    case "double":
    case "resign":
      // The opponent's offer needs no pause: it stays until it is answered.
      return own ? [{ scene, text, ms: PACE.word }] : [];
    case "take":
    case "beaver":
    case "decline":
      return [{ scene: answered, text, ms: own ? PACE.doubleTap : 1.5 * PACE.word, guards: own }];
    case "drop":
    case "accept":
    case "forfeit":
      // The result's card and the next game's dice appear where the answer was tapped.
      return [{ scene: answered, text, ms: PACE.doubleTap, guards: true }];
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

/** Hands the board to the person now at the bottom. @type {(events: MatchEvent[], state: MatchState) => Beat[]} */
export function turnRound(events, { colours, names }) {
  const { table, offer } = sceneAfter(events, colours, false);
  const text = `${whose(names.near)} turn`;
  const scene = /** @type {const} */ ({ table, offer, colours, mover: "near" });
  return [{ scene, text, ms: PACE.turnRound, guards: true, turning: true }];
}
