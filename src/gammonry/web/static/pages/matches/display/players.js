// The players' plates: name, points and pips, and whose turn it is.

import { pipCount, SIDES } from "../../../board/position.js";
import { byId, html, setText } from "../../../lib/dom.js";
import { plainNames } from "../playback/sides.js";
import { capitalised, termsText } from "../text/events.js";

/** @import { Checkers, MatchState, Setup, Side, Table, Terms } from "../../../lib/protocol.js" */
/** @typedef {Pick<MatchState, "names" | "colours" | "setup">} Seats */

/** Who would sit where in a match not yet begun. @type {(setup: Setup) => Seats} */
export function seatsFor(setup) {
  const two = setup.opponent === "person";
  const { white, black } = setup.names;
  const people = { near: white.trim() || "White", far: black.trim() || "Black" };
  const near = two ? "white" : setup.colour;
  return {
    names: two ? plainNames(people) : { near: "You", far: "Computer" },
    colours: { near, far: near === "white" ? "black" : "white" },
    setup,
  };
}

/** @type {(seats: Seats, table: Table, onTurn: Side | null) => void} */
export function drawPlates({ names, colours, setup }, table, onTurn) {
  setText(byId("far-level"), setup.opponent === "computer" ? capitalised(setup.level) : "");
  for (const side of SIDES) {
    const plate = byId(side);
    plate.dataset.colour = colours[side];
    plate.classList.toggle("on-turn", side === onTurn);
    setText(byId(`${side}-name`), names[side]);
    setText(byId(`${side}-points`), String(table.points[side]));
    setText(byId(`${side}-target`), setup.length ? `/${setup.length}` : "");
  }
}

/** The kind of play, then its rules, which a phone puts on a line of their own. @type {(terms: Terms, crawford: boolean) => void} */
export function drawTerms(terms, crawford) {
  const [kind, ...rules] = [...termsText(terms).split(" · "), ...(crawford ? ["Crawford"] : [])];
  const more = rules.length ? [html("span", "joint", " · "), rules.join(" · ")] : [];
  byId("terms-line").replaceChildren(kind, ...more);
}

/** Counted here, to follow a play step by step. @param {Checkers} checkers */
export function drawPips(checkers) {
  for (const side of SIDES) setText(byId(`${side}-pips`), `${pipCount(checkers[side])} pips`);
}
