// The drafts that Undo and Redo go through.

/** @import { Draft } from "../../lib/contract.js" */

const LONGEST = 500;

/** The keys are sorted, since the server and this page list them in different orders. @param {Draft} draft */
const canonical = (draft) =>
  JSON.stringify(draft, [...Object.keys(draft), "white", "black"].sort());

/** @param {Draft} first */
export function createHistory(first) {
  let drafts = [first];
  let at = 0;
  return {
    get draft() {
      return drafts[at];
    },
    /** @param {number} steps */
    canGo: (steps) => at + steps in drafts,
    /** @param {number} steps */
    go(steps) {
      at += steps;
    },
    /** Returns whether the draft is a new one. @param {Draft} draft */
    add(draft) {
      if (canonical(draft) === canonical(drafts[at])) return false;
      drafts = [...drafts.slice(0, at + 1), draft].slice(-LONGEST);
      at = drafts.length - 1;
      return true;
    },
  };
}
