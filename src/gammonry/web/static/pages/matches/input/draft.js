// The play being built, kept by the browser so that it outlasts a reload and an offer to resign.

import { readStoredJson, writeStored } from "../../../lib/storage.js";

/** @import { Draft, Turn } from "../../../board/types.js" */
/** @import { MatchEvent } from "../../../lib/contract.js" */

/** The number of the action that left the dice to be played. @param {MatchEvent[]} events */
const decisionIn = (events) =>
  events.findLast(({ kind }) => kind !== "resign" && kind !== "decline")?.seq;

/** @param {string} matchId */
export function createDraft(matchId) {
  const key = `draft:${matchId}`;
  /** @type {(Draft & { decision?: number }) | null} */
  let kept = readStoredJson(key);

  function forget() {
    kept = null;
    writeStored(key, null);
  }

  return {
    forget,
    /** @type {(events: MatchEvent[], turn: Turn) => void} */
    keep(events, { dice, path }) {
      kept = {
        decision: decisionIn(events),
        dice,
        steps: path.map(({ from, die }) => ({ from, die })),
      };
      writeStored(key, JSON.stringify(kept));
    },
    /** What was laid out after these events. A draft of an earlier turn is thrown away. @param {MatchEvent[]} events */
    recall(events) {
      if (kept && kept.decision !== decisionIn(events)) forget();
      return kept ?? undefined;
    },
  };
}
