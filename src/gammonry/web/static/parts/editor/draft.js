// Changes to a position that is being set up. All are pure, and only the server says whether the result is possible.

import { BAR, OFF, opposite, pipCount } from "../../board/position.js";

/** @import { Colour, Draft, Scene, ScoreCell } from "../../lib/contract.js" */
/** @typedef {{ colour: Colour, point: number }} Place A stack, in its own colour's numbering. */

const CHECKERS = 15;

/** @type {(colour: Colour) => Colour} */
export const otherColour = (colour) => (colour === "white" ? "black" : "white");

/** @type {(draft: Draft, place: Place) => number} */
export const countAt = ({ checkers }, { colour, point }) => checkers[colour][point];

/** The same point as the other colour counts it. @type {(place: Place) => Place} */
export const facing = ({ colour, point }) => ({
  colour: otherColour(colour),
  point: opposite(point),
});

/** @param {Place} place */
const isPoint = ({ point }) => point !== OFF && point !== BAR;

/** The checkers that are not on the board are off. @param {number[]} counts */
function balanced([, ...onBoard]) {
  return [Math.max(0, CHECKERS - onBoard.reduce((sum, count) => sum + count)), ...onBoard];
}

/** Sets the size of a stack, and clears any of the other colour from its point. @type {(draft: Draft, place: Place, count: number) => Draft} */
export function withCount(draft, place, count) {
  const { white, black } = draft.checkers;
  const checkers = { white: [...white], black: [...black] };
  if (isPoint(place)) checkers[otherColour(place.colour)][opposite(place.point)] = 0;
  checkers[place.colour][place.point] = Math.min(Math.max(count, 0), CHECKERS);
  return {
    ...draft,
    checkers: { white: balanced(checkers.white), black: balanced(checkers.black) },
  };
}

/** @type {(draft: Draft, place: Place, more: number) => Draft} */
export const withMore = (draft, place, more) =>
  withCount(draft, place, countAt(draft, place) + more);

/** Moves one checker. As in play, a blot is hit and a made point is closed. @type {(draft: Draft, from: Place, point: number) => Draft} */
export function carried(draft, from, point) {
  const to = { colour: from.colour, point };
  const there = isPoint(to) ? countAt(draft, facing(to)) : 0;
  if (there > 1) return draft;
  const moved = withMore(withMore(draft, from, -1), to, 1);
  return withMore(moved, { colour: otherColour(from.colour), point: BAR }, there);
}

/** @type {(draft: Draft) => Draft} */
export function cleared(draft) {
  const none = balanced(Array(BAR + 1).fill(0));
  return { ...draft, checkers: { white: none, black: none } };
}

/** The same decision, with each colour in the other's seat. @type {(draft: Draft) => Draft} */
export const swapped = ({ checkers, turn, owner, points, ...rest }) => ({
  ...rest,
  checkers: { white: checkers.black, black: checkers.white },
  turn: otherColour(turn),
  owner: owner && otherColour(owner),
  points: { white: points.black, black: points.white },
});

/** An owned cube has been turned, so it shows at least 2. @type {(draft: Draft, owner: Colour | null) => Draft} */
export const withOwner = (draft, owner) => ({
  ...draft,
  owner,
  cubeless: draft.cubeless && !owner,
  cube: owner ? Math.max(draft.cube, 2) : 1,
});

/** Keeps the match's length if the score fits it. @type {(draft: Draft, cell: ScoreCell) => Draft} */
export function atScore(draft, { away: [doubler, taker], crawford, action }) {
  // After the Crawford game, the trailer has at least the point that they won in it.
  const length = Math.max(draft.length, taker, doubler + (taker === 1 && !crawford ? 1 : 0));
  const points = { ...draft.points };
  points[draft.turn] = length - doubler;
  points[otherColour(draft.turn)] = length - taker;
  return { ...draft, length, points, crawford, doubled: draft.doubled && action !== null };
}

/** @type {(draft: Draft) => Scene} */
export function sceneOf(draft) {
  const { checkers, turn, dice, owner, length, points } = draft;
  /** @type {(colour: Colour) => "near" | "far"} */
  const side = (colour) => (colour === "white" ? "near" : "far");
  /** @type {<Value>(of: (colour: Colour) => Value) => { near: Value, far: Value }} */
  const pair = (of) => ({ near: of("white"), far: of("black") });
  /** @param {Colour} colour */
  function away(colour) {
    const needed = length - points[colour];
    if (!length || needed < 1) return length ? "won" : "∞";
    return needed === 1 && length > 1 && !draft.crawford && !draft.cubeless ? "pc" : `${needed}a`;
  }
  return {
    table: {
      checkers: pair((colour) => checkers[colour]),
      pips: pair((colour) => pipCount(checkers[colour])),
      cube: { value: draft.cube, owner: owner && side(owner) },
      points: pair((colour) => points[colour]),
      away: pair(away),
      crawford: length > 0 && draft.crawford,
    },
    colours: pair((colour) => colour),
    mover: side(turn),
    cubeless: draft.cubeless,
    thrown: dice
      ? { by: side(turn), faces: dice.map((value) => ({ value, colour: turn })) }
      : undefined,
    offer: draft.doubled ? 2 * draft.cube : undefined,
  };
}
