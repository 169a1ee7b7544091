// What the page says about the match, in the players' words.

import { BAR, other } from "../board/position.js";

/** @import { Progress } from "../board/types.js" */
/** @import { GameEnd, MatchEvent, MatchState, Pair, Result, Settings, Side, Terms } from "../protocol.js" */

/** @param {number} points */
export const pointsText = (points) => `${points} point${points === 1 ? "" : "s"}`;

/** @param {Result} result */
export const resultText = (result) => (result === "single" ? "a single game" : `a ${result}`);

/** "You win", "Computer wins". @type {(names: Pair<string>, side: Side, verb: string) => string} */
export const does = (names, side, verb) =>
  side === "near" ? `You ${verb}` : `${names.far} ${verb}s`;

/** @param {Terms} terms */
export function termsText({ length, single_game, jacoby, beavers, cube_limit }) {
  if (length > 0) return `${length}-point match`;
  const rules = [jacoby && "Jacoby", beavers && "beavers", cube_limit && `cube to ${cube_limit}`];
  return [single_game ? "Single game" : "Money play", ...rules.filter(Boolean)].join(" · ");
}

/** @type {(event: MatchEvent, names: Pair<string>) => string} */
export function eventText(event, names) {
  const says = (/** @type {string} */ verb) => does(names, event.by, verb);
  switch (event.kind) {
    case "opening":
      return `${says("start")}, ${event.dice[event.by]} against ${event.dice[other(event.by)]}`;
    case "roll":
      return `${says("roll")} ${event.dice.toSorted((a, b) => b - a).join("-")}`;
    case "play":
      if (event.steps.length > 0) return `${says("play")} ${event.text}`;
      return `${event.by === "near" ? "You" : names.far} cannot move`;
    case "double":
    case "beaver":
      return `${says(event.kind)} to ${event.value}`;
    case "take":
    case "drop":
      return says(event.kind);
    case "resign":
      return `${says("offer")} to resign ${resultText(event.result)}`;
    case "accept":
    case "decline":
      return `${says(event.kind)} the resignation`;
  }
}

/** Why a game counted as it did. @type {(end: GameEnd, names: Pair<string>) => string} */
export function endReason({ winner, how, result, cube, points }, names) {
  const loser = winner === "far" ? "You" : names.far;
  if (how === "dropped") return `${loser} dropped the double.`;
  const stake = cube > 1 ? `, with the cube at ${cube}` : "";
  if (how === "resigned") return `${loser} resigned ${resultText(result)}${stake}.`;
  const reason = {
    single: "First to bear off",
    gammon: "A gammon (no checker borne off)",
    backgammon: "A backgammon (none off, and one still at the back)",
  }[result];
  const jacoby = result !== "single" && points === 1 ? " Jacoby rule: it counts as a single." : "";
  return `${reason}${stake}.${jacoby}`;
}

/** What the board is waiting for. Each fits one line of a small phone. @type {(state: MatchState, progress: Progress, taps: Settings["taps"]) => string} */
export function waitingText({ waiting, names, seq, terms }, progress, taps) {
  if (waiting.for === "opening") return `Tap the dice to start the ${seq ? "next game" : "game"}`;
  if (waiting.for === "nothing") {
    return `${does(names, waiting.winner, "win")} the ${terms.length ? "match" : "game"}`;
  }
  if (waiting.by === "far") return `${names.far} is thinking…`;
  switch (waiting.for) {
    case "roll":
      if (progress.offering) return "Tap the large cube to double, or tap away";
      return `Tap the dice to roll${waiting.may_double ? ", or the cube to double" : ""}`;
    case "take":
      return `${names.far} doubles: tap the cube to take, or Drop`;
    case "accept":
      return `${names.far} offers to resign: accept, or play on`;
    case "play":
      return playText(progress, taps);
  }
}

/** @type {(progress: Progress, taps: Settings["taps"]) => string} */
function playText({ complete, steps, checkers }, taps) {
  if (complete)
    return steps ? "Tap the dice to finish your turn" : "You cannot move: tap the dice to go on";
  if (checkers.near[BAR] > 0) return "You are on the bar: tap a point to enter";
  if (steps > 0) return "Keep moving, or drag the checker back to undo";
  return taps === "move"
    ? "Your move: tap or drag a checker"
    : "Your move: tap a checker, then where it goes";
}
