// The computer answers in milliseconds. This shows its actions no faster than they can be followed.

import { tempo } from "../../../board/speed.js";
import { beatsOf, turnRound } from "./frames.js";
import { eventSeenBy, stateSeenBy } from "./sides.js";

/** @import { Colour, MatchEvent, MatchState } from "../../../lib/protocol.js" */
/** @import { Beat } from "./frames.js" */

/** With more actions than this waiting, the oldest are not acted out. */
const LONGEST_BACKLOG = 8;

/** Ends early when the tab is hidden, so that nothing is left to sit through. @type {(beat: Beat) => Promise<void>} */
export function pause({ ms, guards }) {
  return new Promise((resolve) => {
    if (document.hidden) return resolve();
    const timer = setTimeout(finish, ms * Math.max(tempo(), guards ? 1 : 0));
    document.addEventListener("visibilitychange", finish);
    function finish() {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", finish);
      resolve();
    }
  });
}

/** @param {MatchEvent} event */
const isAutomatic = (event) => event.kind === "play" && event.automatic;

/**
 * Whatever the stage is given is seen from the side that is then at the bottom.
 * @param {object} stage
 * @param {(event: MatchEvent, state: MatchState) => void} stage.onEvent Called as each begins.
 * @param {(beat: Beat, events: MatchEvent[], state: MatchState) => void} stage.onBeat
 * @param {(events: MatchEvent[], state: MatchState) => void} stage.onRest Called when all has been shown.
 */
export function createPacer({ onEvent, onBeat, onRest }) {
  /** @type {MatchEvent[]} */
  let events = [];
  /** @type {MatchState | null} */
  let latest = null;
  /** @type {Colour} */
  let facing = "white";
  let shown = 0;
  let busy = false;

  const storySoFar = () => events.slice(0, shown).map((event) => eventSeenBy(event, facing));

  /** @param {(events: MatchEvent[], state: MatchState) => Beat[]} script */
  async function actOut(script) {
    if (!latest) return;
    const [story, state] = [storySoFar(), stateSeenBy(latest, facing)];
    for (const beat of script(story, state)) {
      if (!latest) return;
      onBeat(beat, story, state);
      await pause(beat);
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
        await actOut(turnRound);
        continue;
      }
      shown = Math.max(shown + 1, assisted ? 0 : events.length - LONGEST_BACKLOG);
      onEvent(eventSeenBy(events[shown - 1], facing), stateSeenBy(latest, facing));
      await actOut(beatsOf);
    }
    busy = false;
    if (latest) onRest(storySoFar(), latest);
  }

  return {
    /** Events numbered above `keep` have been undone. @type {(keep: number, news: MatchEvent[], state: MatchState) => void} */
    add(keep, news, state) {
      events = events.filter(({ seq }) => seq <= keep);
      shown = Math.min(shown, events.length);
      events.push(...news);
      if (!latest || events.length === 0) {
        // What happened before the page was opened is history. With no events, nothing is acted out.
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
