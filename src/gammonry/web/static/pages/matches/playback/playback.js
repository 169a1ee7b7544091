// The computer answers in milliseconds. This shows its actions no faster than they can be followed.

import { pause } from "../../../board/speed.js";
import { framesOf, turnRoundFrames } from "./frames.js";
import { eventSeenBy, stateSeenBy } from "./sides.js";

/** @import { Colour, MatchEvent } from "../../../lib/contract.js" */
/** @import { MatchState } from "../types.js" */
/** @import { Frame } from "./frames.js" */

/** With more actions than this waiting, the oldest are not animated. */
const LONGEST_BACKLOG = 8;

/** @param {MatchEvent} event */
const isAutomatic = (event) => event.kind === "play" && event.automatic;

/**
 * Whatever the callbacks are given is seen from the side that is then at the bottom.
 * @param {object} callbacks
 * @param {(event: MatchEvent, state: MatchState) => void} callbacks.onEvent Called as each event begins.
 * @param {(frame: Frame, events: MatchEvent[], state: MatchState) => void} callbacks.onFrame
 * @param {(events: MatchEvent[], state: MatchState) => void} callbacks.onRest Called when all has been shown.
 */
export function createPlayback({ onEvent, onFrame, onRest }) {
  /** @type {MatchEvent[]} */
  let events = [];
  /** @type {MatchState | null} */
  let latest = null;
  /** @type {Colour} */
  let facing = "white";
  let shown = 0;
  let busy = false;

  const shownEvents = () => events.slice(0, shown).map((event) => eventSeenBy(event, facing));

  /** @param {(events: MatchEvent[], state: MatchState) => Frame[]} framesFor */
  async function animate(framesFor) {
    if (!latest) return;
    const [past, state] = [shownEvents(), stateSeenBy(latest, facing)];
    for (const frame of framesFor(past, state)) {
      if (!latest) return;
      onFrame(frame, past, state);
      await pause(frame);
    }
  }

  async function catchUp() {
    busy = true;
    while (latest && (shown < events.length || facing !== latest.colours.near)) {
      const next = events.at(shown);
      // Plays made for a person are all shown, and the board does not turn round for them.
      const assisted = events.slice(shown).some(isAutomatic);
      const viewer = assisted || next?.kind === "opening" ? facing : (next ?? latest).colours.near;
      if (viewer !== facing) {
        facing = viewer;
        await animate(turnRoundFrames);
        continue;
      }
      shown = Math.max(shown + 1, assisted ? 0 : events.length - LONGEST_BACKLOG);
      onEvent(eventSeenBy(events[shown - 1], facing), stateSeenBy(latest, facing));
      await animate(framesOf);
    }
    busy = false;
    if (latest) onRest(shownEvents(), latest);
  }

  return {
    /** Events numbered above `keep` have been undone. @type {(keep: number, news: MatchEvent[], state: MatchState) => void} */
    add(keep, news, state) {
      events = events.filter(({ seq }) => seq <= keep);
      shown = Math.min(shown, events.length);
      events.push(...news);
      if (!latest || events.length === 0) {
        // What happened before the page was opened is history. With no events, nothing is animated.
        shown = events.length;
        facing = state.colours.near;
      }
      latest = state;
      if (!busy) catchUp();
    },
    stop() {
      latest = null;
    },
  };
}
