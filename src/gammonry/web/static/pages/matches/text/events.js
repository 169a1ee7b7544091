// What the page says about the match, in the players' words.

import { other } from "../../../board/position.js";

/** @import { GameEnd, MatchEvent, MatchState, Pair, Result, Side, Terms } from "../../../lib/protocol.js" */

/** @param {number} points */
export const pointsText = (points) => `${points} point${points === 1 ? "" : "s"}`;

/** @param {Result} result */
export const resultText = (result) => (result === "single" ? "a single game" : `a ${result}`);

/** @param {string} word */
export const capitalised = (word) => word[0].toUpperCase() + word.slice(1);

/** A sentence on a phone has room for this many letters of a name. */
const NAME_ROOM = 14;

/** @param {string} name */
export function shortName(name) {
  const letters = Array.from(new Intl.Segmenter().segment(name), ({ segment }) => segment);
  return letters.length > NAME_ROOM
    ? `${letters
        .slice(0, NAME_ROOM - 1)
        .join("")
        .trimEnd()}…`
    : name;
}

/** "Your", "Computer’s". @param {string} name */
export const whose = (name) => (name === "You" ? "Your" : `${shortName(name)}’s`);

/** "You win", "Computer wins". @type {(names: Pair<string>, side: Side, verb: string) => string} */
export function does(names, side, verb) {
  if (names[side] === "You") return `You ${verb}`;
  return `${shortName(names[side])} ${verb}${verb.endsWith("s") ? "es" : "s"}`;
}

/** @param {Terms} terms */
export function termsText({ length, single_game, jacoby, beavers, cube_limit, capped }) {
  if (length > 0) return `${length}-point match`;
  const limit = cube_limit && `${capped ? "capped at" : "cube to"} ${cube_limit}`;
  const rules = [jacoby && "Jacoby", beavers && "beavers", limit];
  return [single_game ? "Single game" : "Money play", ...rules.filter(Boolean)].join(" · ");
}

/** A money session has no end of its own, so to end it is not to lose. @param {Terms} terms */
export const isSession = ({ length, single_game }) => length === 0 && !single_game;

/** @param {MatchState} state */
export function givenUpText({ terms, names, given_up, duel }) {
  const loser = shortName(names[given_up ?? "near"]);
  if (duel?.lapse) {
    return {
      time: `${loser} ran out of time`,
      absence: `${loser} left the match`,
      award: "The director awarded the match",
      withdrawal: `${loser} withdrew from the tournament`,
      removal: `${loser} was removed from play`,
    }[duel.lapse];
  }
  if (isSession(terms)) return "The session is over";
  return `${loser} gave up the ${terms.length ? "match" : "game"}`;
}

/** @type {(event: MatchEvent, names: Pair<string>) => string} */
export function eventText(event, names) {
  const says = (/** @type {string} */ verb) => does(names, event.by, verb);
  switch (event.kind) {
    case "opening":
      return `${says("start")}, ${event.dice[event.by]} against ${event.dice[other(event.by)]}`;
    case "set up":
      return `${says("play")} on from this position`;
    case "forfeit":
      return event.cause === "given up" ? `${says("give")} up` : `${says("lose")} by forfeit`;
    case "roll":
      return `${says("roll")} ${event.dice.toSorted((a, b) => b - a).join("-")}`;
    case "play":
      if (event.steps.length === 0) return `${shortName(names[event.by])} cannot move`;
      return `${says("play")} ${event.text}${event.automatic ? " (automatic)" : ""}`;
    case "double":
    case "beaver":
      return `${says(event.kind)} to ${event.value}`;
    case "take":
      return says("take");
    case "drop":
      return says("pass");
    case "resign":
      return `${says("offer")} to resign ${resultText(event.result)}`;
    case "accept":
    case "decline":
      return `${says(event.kind)} the resignation`;
  }
}

/** @type {Record<Result, string>} */
const WORTH = {
  single: "First to bear off: a single game counts once",
  gammon: "A gammon (no checker borne off) counts double",
  backgammon:
    "A backgammon (none off, and one still on the bar or in the winner’s home) counts triple",
};

/** Why a game counted as it did. @type {(end: GameEnd, names: Pair<string>) => string} */
export function endReason({ winner, how, result, cube, points }, names) {
  const loser = shortName(names[other(winner)]);
  if (how === "dropped") return `${loser} passed the double, which costs the stake before it.`;
  if (how === "forfeited") return `${loser} forfeited the game, which costs the stake.`;
  const counts = {
    single: "",
    gammon: ", which counts double",
    backgammon: ", which counts triple",
  };
  const reason =
    how === "resigned" ? `${loser} resigned ${resultText(result)}${counts[result]}` : WORTH[result];
  if (result !== "single" && points === 1) {
    return `${reason}, but with the cube unturned the Jacoby rule makes it a single.`;
  }
  return `${reason}${cube > 1 ? `, times the cube at ${cube}` : ""}.`;
}
