// What a screen reader hears. It would read 8/5 as a date or a fraction, so steps are spelled out.

import { BAR, OFF, opposite, pipCount } from "../../../board/position.js";
import { byId, html } from "../../../lib/dom.js";
import { does, endReason, eventText, pointsText, shortName, whose } from "./events.js";

/** @import { Progress } from "../../../board/types.js" */
/** @import { MatchEvent, MatchState, Pair, Side, Step } from "../../../lib/protocol.js" */

/** Older lines are dropped, or browsing the page would mean wading through them. */
const LINES_KEPT = 12;

/** @param {string} text */
export function announce(text) {
  const log = byId("spoken");
  log.append(html("p", "", text));
  if (log.childElementCount > LINES_KEPT) log.firstElementChild?.remove();
}

/** @param {Step} step */
const stepSpeech = ({ from, to, hit }) =>
  `${from === BAR ? "bar" : from} ${to === OFF ? "off" : `to ${to}`}${hit ? " hitting" : ""}`;

/** @param {Step[]} steps */
export const playSpeech = (steps) => steps.map(stepSpeech).join(", ");

/** @type {(event: MatchEvent, names: Pair<string>) => string} */
export function eventSpeech(event, names) {
  const spoken = event.kind === "play" ? { ...event, text: playSpeech(event.steps) } : event;
  const text = `${eventText(spoken, names).replace(/(\d)-(\d)$/, "$1 and $2")}.`;
  const { end, table } = event;
  if (!end) return text;
  const result = `${does(names, end.winner, "win")} ${pointsText(end.points)}.`;
  return `${text} ${result} ${endReason(end, names)} ${scoreSpeech(table.points, names)}`;
}

/** @type {(points: Pair<number>, names: Pair<string>) => string} */
const scoreSpeech = (points, names) =>
  `Score: ${shortName(names.near)} ${points.near}, ${shortName(names.far)} ${points.far}.`;

/** What the player has just done to the play being built. @type {(before: Progress, after: Progress) => string} */
export function progressSpeech(before, { steps, turn, dice }) {
  const newest = turn?.path.at(-1);
  const left = dice.length > 0 ? ` To play: ${dice.join(", ")}.` : "";
  if (steps === before.steps + 1 && newest) return `${stepSpeech(newest)}.${left}`;
  if (steps < before.steps) return `Taken back.${left}`;
  return steps === before.steps && String(dice) !== String(before.dice) ? `Swapped.${left}` : "";
}

/** All in the listener's own numbers, rearmost first. @type {(side: Side, counts: number[]) => string} */
function checkersSpeech(side, counts) {
  /** @param {number} point */
  function place(point) {
    if (point === BAR) return "on the bar";
    return point === OFF ? "off" : `on ${side === "near" ? point : opposite(point)}`;
  }
  const stacks = counts.flatMap((count, point) => (count ? [`${count} ${place(point)}`] : []));
  return `${stacks.reverse().join(", ")}; ${pipCount(counts)} pips.`;
}

/** @type {(state: MatchState, progress: Progress) => string} */
export function positionSpeech({ names, colours, table, terms }, { checkers, dice }) {
  const { value, owner } = table.cube;
  const cube = `Cube at ${value}, ${owner ? `owned by ${shortName(names[owner])}` : "in the middle"}.`;
  return [
    `${whose(names.near)} ${colours.near} checkers: ${checkersSpeech("near", checkers.near)}`,
    `${whose(names.far)} ${colours.far} checkers, by your numbers: ${checkersSpeech("far", checkers.far)}`,
    terms.cube && (table.crawford ? "Crawford game." : cube),
    scoreSpeech(table.points, names),
    terms.length && `Match to ${terms.length}.`,
    dice.length && `To play: ${dice.join(", ")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
