// The players' plates: name, points and pips, and whose turn it is.

import { pipCount, SIDES } from "../board/position.js";
import { byId, setText } from "./dom.js";

/** @import { Checkers, MatchState, Side, Table } from "../protocol.js" */

/** @type {(state: MatchState, table: Table, onTurn: Side | null) => void} */
export function drawPlates({ names, colours, terms }, table, onTurn) {
  for (const side of SIDES) {
    const plate = byId(side);
    plate.dataset.colour = colours[side];
    plate.classList.toggle("on-turn", side === onTurn);
    setText(byId(`${side}-name`), names[side]);
    setText(byId(`${side}-points`), String(table.points[side]));
    setText(byId(`${side}-target`), terms.length ? `/${terms.length}` : "");
  }
}

/** Counted here, to follow a play step by step. @param {Checkers} checkers */
export function drawPips(checkers) {
  for (const side of SIDES) setText(byId(`${side}-pips`), `${pipCount(checkers[side])} pips`);
}
