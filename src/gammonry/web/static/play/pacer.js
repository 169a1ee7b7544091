// The computer answers in milliseconds. This shows its actions no faster than they can be followed.

import { beatsOf } from "./scenes.js";

/** @import { MatchEvent, MatchState } from "../protocol.js" */
/** @import { Beat } from "./scenes.js" */

/** With more actions than this waiting, the oldest are not acted out. */
const LONGEST_BACKLOG = 8;

/** Ends early when the tab is hidden, so that nothing is left to sit through. @type {(ms: number) => Promise<void>} */
export function pause(ms) {
  return new Promise((resolve) => {
    if (document.hidden) return resolve();
    const timer = setTimeout(finish, ms);
    document.addEventListener("visibilitychange", finish);
    function finish() {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", finish);
      resolve();
    }
  });
}

/**
 * @param {(beat: Beat, events: MatchEvent[], state: MatchState) => void} onBeat
 * @param {(events: MatchEvent[], state: MatchState) => void} onRest Called when all has been shown.
 */
export function createPacer(onBeat, onRest) {
  /** @type {MatchEvent[]} */
  const events = [];
  /** @type {MatchState | null} */
  let latest = null;
  let shown = 0;
  let busy = false;

  async function catchUp() {
    busy = true;
    while (latest && shown < events.length) {
      shown = Math.max(shown + 1, events.length - LONGEST_BACKLOG);
      const story = events.slice(0, shown);
      for (const beat of beatsOf(story, latest)) {
        if (!latest) break;
        onBeat(beat, story, latest);
        await pause(beat.ms);
      }
    }
    busy = false;
    if (latest) onRest([...events], latest);
  }

  return {
    /** @type {(news: MatchEvent[], state: MatchState) => void} */
    add(news, state) {
      events.push(...news.filter(({ seq }) => seq > (events.at(-1)?.seq ?? 0)));
      // What happened before the page was opened is history.
      if (!latest) shown = events.length;
      latest = state;
      if (!busy) catchUp();
    },
    stop() {
      latest = null;
    },
  };
}
