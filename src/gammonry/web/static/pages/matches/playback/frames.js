// The frames by which an action is animated, each shown for a moment. Every function is pure.

import { afterSteps, other } from "../../../board/position.js";
import { gettext } from "../../../lib/messages.js";
import { shortName } from "../../../lib/names.js";
import { eventText } from "../text/events.js";
import { lastThrow, numberedFor, sceneAfter } from "./board-states.js";

/** @import { MatchEvent, Scene, Step } from "../../../lib/contract.js" */
/** @import { MatchState } from "../types.js" */
/** @typedef {MatchEvent & { kind: "play" }} PlayEvent */
/**
 * @typedef {object} Frame
 * @property {Scene} scene
 * @property {string} text
 * @property {number} ms How long it stays, at the normal speed.
 * @property {Step} [step] The step that it shows.
 * @property {boolean} [isMinimum] No speed shortens it, since it keeps a stray touch from what follows.
 * @property {boolean} [turning] The board turns round to the other person.
 */

/** How long each kind of frame stays, in milliseconds. */
const PACE = {
  afterPlay: 220,
  handover: 320,
  dice: 520,
  step: 270,
  noMove: 1000,
  opening: 1100,
  turnRound: 1000,
  announcement: 800,
  /** Systems take two clicks up to half a second apart for a double one. */
  doubleTap: 600,
};

/** Shows the play that ends these actions, one step at a time. @type {(events: MatchEvent[], play: PlayEvent, state: MatchState) => Frame[]} */
function playFrames(events, play, state) {
  const { colours } = state;
  const { table } = events[events.length - 2];
  const text = eventText(play, state);
  if (play.steps.length === 0)
    return [{ scene: sceneAfter(events, colours, false), text, ms: PACE.noMove }];
  const start = { colours, mover: play.by, thrown: lastThrow(events, colours) };
  return play.steps.map((step, index) => {
    const checkers = afterSteps(table.checkers, play.by, play.steps.slice(0, index + 1));
    return { scene: { ...start, table: { ...table, checkers } }, text, ms: PACE.step, step };
  });
}

/** How the last of these actions is shown as it happens. @type {(events: MatchEvent[], state: MatchState) => Frame[]} */
export function framesOf(events, state) {
  const event = events[events.length - 1];
  const scene = sceneAfter(events, state.colours, false);
  const text = eventText(event, state);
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
        const dice = own ? [{ scene: rolled, text, ms: PACE.announcement }] : [];
        return [...dice, ...playFrames(events, event, state), { scene, text, ms: PACE.afterPlay }];
      }
      // Outlasts a bounced tap, which might otherwise land on a card that follows.
      return [
        {
          scene: { table: event.table, colours: state.colours, mover: "near" },
          text,
          ms: event.end ? PACE.doubleTap : PACE.handover,
          isMinimum: true,
        },
      ];
    case "double":
    case "resign":
      // The opponent's offer needs no pause: it stays until it is answered.
      return own ? [{ scene, text, ms: PACE.announcement }] : [];
    case "take":
    case "beaver":
    case "decline":
      return [
        {
          scene: answered,
          text,
          ms: own ? PACE.doubleTap : 1.5 * PACE.announcement,
          isMinimum: own,
        },
      ];
    case "drop":
    case "accept":
    case "forfeit":
      // The result's card and the next game's dice appear where the answer was tapped.
      return [{ scene: answered, text, ms: PACE.doubleTap, isMinimum: true }];
    default:
      return [];
  }
}

/** The opponent's last play in this game, again from the roll. Empty if there is none. @type {(events: MatchEvent[], state: MatchState) => Frame[]} */
export function replayFrames(events, state) {
  const index = events.findLastIndex(({ kind, by }) => kind === "play" && by === "far");
  const play = events[index];
  if (play?.kind !== "play" || play.game !== events.at(-1)?.game) return [];
  const through = events.slice(0, index + 1);
  const last = sceneAfter(through, state.colours, true);
  const text = gettext("Replay: %(action)s", { action: eventText(play, state) });
  return [
    { scene: { ...last, table: events[index - 1].table, trail: undefined }, text, ms: PACE.dice },
    ...playFrames(through, play, state).map((frame) => ({ ...frame, text, ms: 1.5 * frame.ms })),
    { scene: last, text, ms: PACE.announcement },
  ];
}

/** Hands the board to the person now at the bottom. @type {(events: MatchEvent[], state: MatchState) => Frame[]} */
export function turnRoundFrames(events, { colours, names }) {
  const { table, offer } = sceneAfter(events, colours, false);
  const text = gettext("%(name)s’s turn", { name: shortName(names.near) });
  const scene = /** @type {const} */ ({ table, offer, colours, mover: "near" });
  return [{ scene, text, ms: PACE.turnRound, isMinimum: true, turning: true }];
}
