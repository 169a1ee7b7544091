// The cards laid on the board: a game's result, a match's, and an offer to resign.

import { byId, setText } from "../../../lib/dom.js";
import {
  does,
  endReason,
  givenUpText,
  isSession,
  pointsText,
  resultText,
  shortName,
} from "../text/events.js";

/** @import { GameEnd, MatchEvent, MatchState } from "../../../lib/protocol.js" */

/** With no state, the board is cleared of cards. @type {(id: string, state: MatchState | null, events: MatchEvent[]) => void} */
export function drawCards(id, state, events) {
  const last = events.at(-1);
  const end = last?.end;
  const waiting = state?.waiting;
  const offer =
    waiting?.for === "accept" && waiting.by === "near" && !state?.watching ? waiting : null;
  byId("resignation").hidden = !offer;
  const over = waiting?.for === "nothing";
  byId("ending").hidden = !end && !over;
  if (!state) return;
  if (offer) {
    setText(
      byId("resignation-title"),
      `${does(state.names, "far", "resign")} ${resultText(offer.result)}`,
    );
    const wins = does(state.names, "near", "win").replace(/^You /, "you ");
    setText(byId("resignation-text"), `Accept, and ${wins} ${pointsText(offer.points)}.`);
  }
  if (state.given_up) drawGivenUp(state, end);
  else if (end) drawEnding(state, end);
  else return;
  const review = byId("review", HTMLAnchorElement);
  const begins = over ? "" : `#${events.find(({ game }) => game === last?.game)?.seq}`;
  review.href = `/review/${encodeURIComponent(id)}${begins}`;
  setText(review, over ? "Review" : "Review this game");
  review.hidden = Boolean(state.duel) && !events[0]?.game;
  byId("looking-back").hidden = state.watching || (Boolean(state.duel) && !over);
  byId("ending").classList.toggle("between-games", !over);
  byId("ending-choices").hidden = !over;
  byId("check-dice").hidden = !over || state.terms.dice_by_hand;
}

/** @type {(state: MatchState, end?: GameEnd | null) => void} */
function drawGivenUp(state, end) {
  const { near, far } = state.table.points;
  const { names } = state;
  setText(byId("ending-title"), givenUpText(state));
  const score = `${shortName(names.near)} ${near}, ${shortName(names.far)} ${far}.`;
  const winner = state.duel && state.waiting.for === "nothing" && state.waiting.winner;
  const conceded = end && isSession(state.terms) ? `${endReason(end, names)} ` : "";
  setText(
    byId("ending-text"),
    winner ? `${does(names, winner, "win")} the match.` : conceded + score,
  );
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
}
