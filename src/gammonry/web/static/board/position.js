// Moving and counting checkers. Only the step graph says whether a step is legal.

/** @import { Checkers, Side, Step } from "../lib/contract.js" */

export const OFF = 0;
export const BAR = 25;

/** @type {Side[]} */
export const SIDES = ["near", "far"];

/** @type {(side: Side) => Side} */
export const other = (side) => (side === "near" ? "far" : "near");

/** The same point in the other side's numbering. @param {number} point */
export const opposite = (point) => 25 - point;

/**
 * @param {Checkers} checkers
 * @param {Side} by
 * @param {Step[]} steps
 * @returns {Checkers}
 */
export function afterSteps(checkers, by, steps) {
  const after = { near: [...checkers.near], far: [...checkers.far] };
  for (const { from, to, hit } of steps) {
    after[by][from] -= 1;
    after[by][to] += 1;
    if (hit) {
      after[other(by)][opposite(to)] -= 1;
      after[other(by)][BAR] += 1;
    }
  }
  return after;
}

/** @param {number[]} counts */
export const pipCount = (counts) => counts.reduce((pips, count, point) => pips + count * point, 0);
