// A pattern as a list of demands, as text, and as checkers. All pure. White is the decider.

import { BAR, OFF } from "../../board/position.js";
import { countAt, withCount } from "../../parts/editor/draft.js";

/** @import { Draft, Place } from "../../parts/editor/types.js" */
/** @typedef {Place & { sign: string, count: number }} Demand */

export const SIGNS = { ">=": "at least", "=": "exactly", "<=": "at most" };

/** @type {Place[]} */
export const PLACES = /** @type {const} */ (["white", "black"]).flatMap((colour) =>
  Array.from({ length: BAR + 1 }, (_, index) => ({ colour, point: (index + 1) % (BAR + 1) })),
);

/** @type {Draft} */
const EMPTY = {
  checkers: { white: Array(BAR + 1).fill(0), black: Array(BAR + 1).fill(0) },
  turn: "white",
  dice: null,
  doubled: false,
  cube: 1,
  owner: null,
  length: 0,
  points: { white: 0, black: 0 },
  crawford: false,
  jacoby: false,
  beavers: false,
  cube_limit: null,
  cubeless: false,
};

/** @param {Place} place */
const wordFor = ({ colour, point }) =>
  (colour === "white" ? "my" : "their") + (point === BAR ? "bar" : point === OFF ? "off" : point);

/** @param {Place} place */
export const nameOf = ({ colour, point }) =>
  `${colour === "white" ? "My" : "Their"} ${point === BAR ? "bar" : point === OFF ? "tray" : `${point}-point`}`;

/** @param {Demand[]} demands */
export const written = (demands) =>
  demands.map((each) => wordFor(each) + each.sign + each.count).join(",");

/** What cannot be read is left out. @type {(text: string) => Demand[]} */
export function read(text) {
  const squeezed = text.toLowerCase().replace(/\s/g, "");
  return [...squeezed.matchAll(/(\w+)([<>]?=)(\d\d?)/g)].flatMap(([, word, sign, count]) =>
    PLACES.filter((place) => wordFor(place) === word).map((place) => ({
      ...place,
      sign,
      count: Number(count),
    })),
  );
}

/** @type {(demands: Demand[]) => Draft} */
export const drawn = (demands) =>
  demands
    .filter(({ point, count }) => point !== OFF && count)
    .reduce((draft, each) => withCount(draft, each, each.count), EMPTY);

/** The demands, once the board that showed them has been changed. @type {(demands: Demand[], draft: Draft) => Demand[]} */
export function edited(demands, draft) {
  const before = drawn(demands);
  return PLACES.flatMap((place) => {
    const there = demands.filter((each) => wordFor(each) === wordFor(place));
    const count = countAt(draft, place);
    if (place.point === OFF || count === countAt(before, place)) return there;
    return count ? [{ ...place, sign: there[0]?.sign ?? ">=", count }] : [];
  });
}
