// What the board is waiting for, in a line that fits a small phone.

import { BAR } from "../../../board/position.js";
import { does, givenUpText, shortName, whose } from "./events.js";

/** @import { Progress } from "../../../board/types.js" */
/** @import { Duel, MatchState, Settings } from "../../../lib/protocol.js" */
/** @typedef {Settings["taps"] | "keys"} Means What the player is playing with. */

const BY_TOUCH = {
  dice: "Tap the dice",
  orDouble: ", or the cube to double",
  double: "Tap the large cube to double, or tap away",
  take: "tap the cube to take, or Pass",
  orBeaver: ", or Beaver",
  accept: "accept, or play on",
  enter: "tap a point to enter",
  more: "Keep moving, or drag the checker back to undo",
};

/** @type {typeof BY_TOUCH} */
const BY_KEYS = {
  dice: "Press Space",
  orDouble: ", or D to double",
  double: "Press Enter to double, or Esc",
  take: "T takes, X passes",
  orBeaver: ", B beavers",
  accept: "A accepts, X plays on",
  enter: "an arrow key chooses it, or P types a play",
  more: "Keep moving, or press Backspace to take back",
};

const TO_MOVE = {
  move: "tap or drag a checker",
  select: "tap a checker, then where it goes",
  keys: "arrow keys choose a checker, or P types a play",
};

/** @type {(state: MatchState, progress: Progress, means: Means) => string} */
export function waitingText(state, progress, means) {
  const { waiting, names, seq, terms, enter_dice } = state;
  if (state.given_up) return givenUpText(state);
  const how = means === "keys" ? BY_KEYS : BY_TOUCH;
  const [near, far] = [state.duel ? "You" : shortName(names.near), shortName(names.far)];
  /** Of two people, the one who is meant. @param {string} text */
  const addressed = (text) => (near === "You" ? text : `${near}: ${text}`);

  const company = state.duel && companyText(state, state.duel, how);
  if (company) return company;
  if (waiting.for === "opening") {
    if (enter_dice) return "Enter the opening throw, White’s die first";
    return `${how.dice} to start the ${seq ? "next game" : "game"}`;
  }
  if (waiting.for === "nothing") {
    return `${does(names, waiting.winner, "win")} the ${terms.length ? "match" : "game"}`;
  }
  if (waiting.by === "far") {
    return enter_dice ? "Throw for the computer, and enter its dice" : `${far} is thinking…`;
  }
  switch (waiting.for) {
    case "roll": {
      if (progress.offering) return addressed(how.double);
      if (enter_dice) return addressed(`Enter your dice${waiting.may_double ? ", or double" : ""}`);
      return addressed(`${how.dice} to roll${waiting.may_double ? how.orDouble : ""}`);
    }
    case "take":
      return `${far} doubles: ${how.take}${waiting.may_beaver ? how.orBeaver : ""}`;
    case "accept":
      return `${far} offers to resign: ${how.accept}`;
    case "play": {
      const text = playText(progress, how, means);
      return text ? addressed(text) : `${whose(near)} move: ${TO_MOVE[means]}`;
    }
  }
}

/** @param {number} seconds */
function spanText(seconds) {
  const minutes = Math.ceil(seconds / 60);
  const hours = Math.round(minutes / 60);
  if (hours > 36) return `${Math.round(hours / 24)} days`;
  return minutes > 90 ? `${hours} hours` : `${minutes} min`;
}

/** In a match between people. Empty where it is as against the computer. @type {(state: MatchState, duel: Duel, how: typeof BY_TOUCH) => string} */
function companyText(
  { waiting, names, watching, seq },
  { awaited, connected, claim_in, clock },
  how,
) {
  if (waiting.for === "nothing") return "";
  const far = shortName(names.far);
  if (watching) {
    const who = "by" in waiting ? `${whose(names[waiting.by])} turn` : "the game is about to begin";
    return `You are watching: ${who}`;
  }
  if (awaited === "far" && !connected.far) {
    return `${far} is away${claim_in ? `: you can claim the match in ${spanText(claim_in)}` : ""}`;
  }
  if (waiting.for !== "opening" || (seq && !clock)) return "";
  if (awaited === "far") return `Waiting for ${far} to be ready…`;
  if (awaited) return `${far} is ready. ${how.dice} to start`;
  return `${!seq && connected.far ? `${far} has joined. ` : ""}${how.dice} when you are ready`;
}

/** Empty while there is nothing special to say. @type {(progress: Progress, how: typeof BY_TOUCH, means: Means) => string} */
function playText({ complete, steps, checkers, selected }, how, means) {
  if (complete) {
    if (steps) return `${how.dice} to finish your turn`;
    return `You cannot move: ${means === "keys" ? "press Space" : "tap the dice"} to go on`;
  }
  if (selected !== null && means === "keys") {
    return `On ${selected === BAR ? "the bar" : selected}: Enter or a die’s number moves it`;
  }
  if (checkers.near[BAR] > 0) return `You are on the bar: ${how.enter}`;
  return steps ? how.more : "";
}
