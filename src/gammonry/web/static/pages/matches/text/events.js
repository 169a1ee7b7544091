// The sentences that describe a match's terms and actions.

import { other } from "../../../board/position.js";
import { gettext, ngettext, pgettext } from "../../../lib/messages.js";
import { shortName } from "../../../lib/names.js";

/** @import { MatchEvent, WinKind, Setup, Side, Terms } from "../../../lib/contract.js" */
/** @import { MatchState } from "../types.js" */
/** @typedef {Pick<MatchState, "names" | "setup">} Players */
/** @typedef {{ name: string, isYou: boolean }} Player */

/** Only someone who plays the computer is called "you". @type {(players: Players, side: Side) => Player} */
export const playerOf = ({ names, setup }, side) => ({
  name: shortName(names[side]),
  isYou: setup.opponent === "computer" && side === "near",
});

/** Two people at one device must be told which of them is meant. @param {MatchState} state */
export const isShared = ({ setup, online }) => setup.opponent === "person" && !online;

/** How the computer plays. @param {Setup} setup */
export function levelName({ level, sparring }) {
  if (sparring?.player) return gettext("Like %(name)s", { name: shortName(sparring.player) });
  if (sparring) return gettext("PR %(pr)s", { pr: String(sparring.pr) });
  return {
    beginner: gettext("Beginner"),
    medium: gettext("Medium"),
    hard: gettext("Hard"),
    expert: gettext("Expert"),
    deep: pgettext("level", "Deep"),
  }[level];
}

/** The kind of play, followed by any rules in force. @param {Terms} terms */
export function termsParts(terms) {
  const { length, single_game, jacoby, beavers, cube_limit: limit, capped } = terms;
  const open = single_game ? gettext("Single game") : gettext("Money play");
  const parts = [length ? ngettext("%(num)s-point match", "%(num)s-point match", length) : open];
  if (terms.nackgammon) parts.push(gettext("Nackgammon"));
  if (jacoby) parts.push(gettext("Jacoby"));
  if (beavers) parts.push(gettext("beavers"));
  if (limit && capped) parts.push(gettext("capped at %(limit)s", { limit }));
  if (limit && !capped) parts.push(gettext("cube to %(limit)s", { limit }));
  return parts;
}

/** A money session has no end of its own, so to end it is not to lose. @param {Terms} terms */
export const isSession = ({ length, single_game }) => length === 0 && !single_game;

/** @param {string | null | undefined} cause Of a forfeit. */
export const isWonByNobody = (cause) => cause === "unplayed" || cause === "called off";

/** @type {(player: Player, points: number) => string} */
export const pointsWonText = ({ name, isYou }, points) =>
  isYou
    ? ngettext("You win %(num)s point", "You win %(num)s points", points)
    : ngettext("%(name)s wins %(num)s point", "%(name)s wins %(num)s points", points, { name });

/** @type {(player: Player, result: WinKind) => string} */
function resignationText({ name, isYou }, result) {
  switch (result) {
    case "single":
      return isYou
        ? gettext("You offer to resign a single game")
        : gettext("%(name)s offers to resign a single game", { name });
    case "gammon":
      return isYou
        ? gettext("You offer to resign a gammon")
        : gettext("%(name)s offers to resign a gammon", { name });
    case "backgammon":
      return isYou
        ? gettext("You offer to resign a backgammon")
        : gettext("%(name)s offers to resign a backgammon", { name });
  }
}

/** @type {(player: Player, event: MatchEvent & { kind: "play" }) => string} */
function playText({ name, isYou }, { steps, text: play, automatic }) {
  if (steps.length === 0)
    return isYou ? gettext("You cannot move") : gettext("%(name)s cannot move", { name });
  if (automatic) {
    return isYou
      ? gettext("You play %(play)s (automatic)", { play })
      : gettext("%(name)s plays %(play)s (automatic)", { name, play });
  }
  return isYou
    ? gettext("You play %(play)s", { play })
    : gettext("%(name)s plays %(play)s", { name, play });
}

/** @type {(high: number, low: number) => string} */
const diceText = (high, low) => `${high}-${low}`;

/** @type {(event: MatchEvent, players: Players, writeDice?: (high: number, low: number) => string) => string} */
export function eventText(event, players, writeDice = diceText) {
  const player = playerOf(players, event.by);
  const { name, isYou } = player;
  switch (event.kind) {
    case "opening": {
      const [high, low] = [event.dice[event.by], event.dice[other(event.by)]];
      return isYou
        ? gettext("You start, %(high)s against %(low)s", { high, low })
        : gettext("%(name)s starts, %(high)s against %(low)s", { name, high, low });
    }
    case "set up":
      return isYou
        ? gettext("You play on from this position")
        : gettext("%(name)s plays on from this position", { name });
    case "forfeit":
      if (isWonByNobody(event.cause)) return gettext("Nobody wins the match.");
      if (event.cause !== "given up") return gettext("%(name)s loses by forfeit", { name });
      return isYou ? gettext("You give up") : gettext("%(name)s gives up", { name });
    case "roll": {
      const dice = writeDice(Math.max(...event.dice), Math.min(...event.dice));
      return isYou
        ? gettext("You roll %(dice)s", { dice })
        : gettext("%(name)s rolls %(dice)s", { name, dice });
    }
    case "play":
      return playText(player, event);
    case "double":
      return isYou
        ? gettext("You double to %(value)s", { value: event.value })
        : gettext("%(name)s doubles to %(value)s", { name, value: event.value });
    case "beaver":
      return isYou
        ? gettext("You beaver to %(value)s", { value: event.value })
        : gettext("%(name)s beavers to %(value)s", { name, value: event.value });
    case "take":
      return isYou ? gettext("You take") : gettext("%(name)s takes", { name });
    case "drop":
      return isYou ? gettext("You pass") : gettext("%(name)s passes", { name });
    case "resign":
      return resignationText(player, event.result);
    case "accept":
      return isYou
        ? gettext("You accept the resignation")
        : gettext("%(name)s accepts the resignation", { name });
    case "decline":
      return isYou
        ? gettext("You decline the resignation")
        : gettext("%(name)s declines the resignation", { name });
  }
}
