// A pattern as a list of constraints, as text, and as checkers. All pure. White is the decider.

import { BAR, OFF } from "../../board/position.js";
import { gettext } from "../../lib/messages.js";
import { countAt, withCount } from "../../parts/editor/draft.js";

/** @import { Draft } from "../../lib/contract.js" */
/** @import { Place } from "../../parts/editor/draft.js" */
/** @typedef {Place & { sign: string, count: number }} Constraint */

export const SIGNS = {
  ">=": gettext("at least"),
  "=": gettext("exactly"),
  "<=": gettext("at most"),
};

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
export function nameOf({ colour, point }) {
  const isMine = colour === "white";
  if (point === BAR) return isMine ? gettext("My bar") : gettext("Their bar");
  if (point === OFF) return isMine ? gettext("My tray") : gettext("Their tray");
  return isMine
    ? gettext("My %(point)s-point", { point })
    : gettext("Their %(point)s-point", { point });
}

/** @param {Constraint[]} constraints */
export const written = (constraints) =>
  constraints.map((each) => wordFor(each) + each.sign + each.count).join(",");

/** What cannot be read is left out. @type {(text: string) => Constraint[]} */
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

/** @type {(constraints: Constraint[]) => Draft} */
export const drawn = (constraints) =>
  constraints
    .filter(({ point, count }) => point !== OFF && count)
    .reduce((draft, each) => withCount(draft, each, each.count), EMPTY);

/** The constraints, once the board that showed them has been changed. @type {(constraints: Constraint[], draft: Draft) => Constraint[]} */
export function edited(constraints, draft) {
  const before = drawn(constraints);
  return PLACES.flatMap((place) => {
    const there = constraints.filter((each) => wordFor(each) === wordFor(place));
    const count = countAt(draft, place);
    if (place.point === OFF || count === countAt(before, place)) return there;
    return count ? [{ ...place, sign: there[0]?.sign ?? ">=", count }] : [];
  });
}
