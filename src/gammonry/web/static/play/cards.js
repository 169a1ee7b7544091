// The cards laid on the board: a game's result, a match's, and an offer to resign.

import { byId, setText } from "./dom.js";
import { does, endReason, pointsText, resultText } from "./words.js";

/** @import { GameEnd, MatchState } from "../protocol.js" */

/** With no state, the board is cleared of cards. @type {(state: MatchState | null, end: GameEnd | null) => void} */
export function drawCards(state, end) {
  const waiting = state?.waiting;
  const offer = waiting?.for === "accept" && waiting.by === "near" ? waiting : null;
  byId("resignation").hidden = !offer;
  byId("ending").hidden = !end;
  if (!state) return;
  if (offer) {
    setText(
      byId("resignation-title"),
      `${does(state.names, "far", "resign")} ${resultText(offer.result)}`,
    );
    const wins = does(state.names, "near", "win").replace(/^You /, "you ");
    setText(byId("resignation-text"), `Accept, and ${wins} ${pointsText(offer.points)}.`);
  }
  if (end) drawEnding(state, end);
}

/** @type {(state: MatchState, end: GameEnd) => void} */
function drawEnding({ names, terms, table, waiting, practice }, end) {
  const over = waiting.for === "nothing";
  const wins = does(names, end.winner, "win");
  const game = `${wins} ${pointsText(end.points)}`;
  const { near, far } = table.points;
  const match = over && terms.length > 0;
  const reason = `${endReason(end, names)}${practice ? " A practice game: it stays out of the statistics." : ""}`;
  setText(
    byId("ending-title"),
    match ? `${wins} the match, ${Math.max(near, far)}–${Math.min(near, far)}` : game,
  );
  setText(byId("ending-text"), match ? `${game}. ${reason}` : reason);
  byId("ending").classList.toggle("between-games", !over);
  byId("ending-choices").hidden = !over;
}
