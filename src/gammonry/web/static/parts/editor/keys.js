// Setting up by keyboard: a cursor that goes round the board as it is drawn.

import { BAR, opposite } from "../../board/position.js";
import { gettext, ngettext } from "../../lib/messages.js";
import { countAt, facing, withCount, withMore } from "./draft.js";

/** @import { Options } from "../../board/types.js" */
/** @import { Colour, Draft } from "../../lib/contract.js" */
/** @import { Place } from "./draft.js" */
/** @typedef {{ top: boolean, point: number }} Cursor The point is White's. Each half has a bar. */

/** The points run towards the home boards. */
const BOTTOM_ROW = [12, 11, 10, 9, 8, 7, BAR, 6, 5, 4, 3, 2, 1];
const TOP_ROW = BOTTOM_ROW.map((point) => (point === BAR ? BAR : opposite(point)));

/** @type {Cursor} */
export const START = { top: false, point: 6 };

/** @param {boolean} top */
const rowOf = (top) => (top ? TOP_ROW : BOTTOM_ROW);

/** @type {(cursor: Cursor, colour: Colour) => Place} */
export function placeOf({ top, point }, colour) {
  if (point === BAR) return { colour: top ? "white" : "black", point };
  return { colour, point: colour === "white" ? point : opposite(point) };
}

/** The other colour's stack, if that is what stands there. @type {(draft: Draft, place: Place) => Place} */
const standing = (draft, place) =>
  place.point !== BAR && countAt(draft, facing(place)) ? facing(place) : place;

/** What a key changes, or null if it means nothing here. @type {(key: string, draft: Draft, cursor: Cursor, brush: Colour, home: Options["home"]) => { draft: Draft, cursor: Cursor } | null} */
export function pressed(key, draft, cursor, brush, home) {
  const place = placeOf(cursor, brush);
  const column = rowOf(cursor.top).indexOf(cursor.point);
  const rightwards = home === "right" ? 1 : -1;
  /** @type {(top: boolean, along: number) => { draft: Draft, cursor: Cursor }} */
  const going = (top, along) => ({
    draft,
    cursor: { top, point: rowOf(top)[column + along] ?? cursor.point },
  });
  if (/^\d$/.test(key)) return { draft: withCount(draft, place, Number(key)), cursor };
  switch (key) {
    case "ArrowLeft":
      return going(cursor.top, -rightwards);
    case "ArrowRight":
      return going(cursor.top, rightwards);
    case "ArrowUp":
    case "ArrowDown":
      return going(key === "ArrowUp", 0);
    case "+":
    case "=":
      return { draft: withMore(draft, standing(draft, place), 1), cursor };
    case "-":
      return { draft: withMore(draft, standing(draft, place), -1), cursor };
    case "Delete":
    case "Backspace":
      return { draft: withCount(draft, place, 0), cursor };
    default:
      return null;
  }
}

/** @param {Place} place */
function placeName({ colour, point }) {
  if (point === BAR) return colour === "white" ? gettext("White’s bar") : gettext("Black’s bar");
  return colour === "white"
    ? gettext("White’s %(point)s-point", { point })
    : gettext("Black’s %(point)s-point", { point });
}

/** What a screen reader says of the place under the cursor. @type {(draft: Draft, place: Place) => string} */
export function placeSpeech(draft, place) {
  const stack = standing(draft, place);
  const count = countAt(draft, stack);
  const fields = { place: placeName(place) };
  if (!count) return gettext("%(place)s: empty", fields);
  return stack.colour === "white"
    ? ngettext("%(place)s: %(num)s white", "%(place)s: %(num)s white", count, fields)
    : ngettext("%(place)s: %(num)s black", "%(place)s: %(num)s black", count, fields);
}
