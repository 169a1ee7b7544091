// The drafts that Undo and Redo go through.

/** @import { Draft } from "../../parts/editor/types.js" */

const LONGEST = 500;

/** Servers and spreads list a record's keys in different orders. @param {Draft} draft */
const spelt = (draft) => JSON.stringify(draft, [...Object.keys(draft), "white", "black"].sort());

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
      if (at + steps in drafts) at += steps;
    },
    /** Says whether the draft is a new one. @param {Draft} draft */
    add(draft) {
      if (spelt(draft) === spelt(drafts[at])) return false;
      drafts = [...drafts.slice(0, at + 1), draft].slice(-LONGEST);
      at = drafts.length - 1;
      return true;
    },
  };
}
