// What is shared of the analysis on show. Every pair has the side on roll first.

import { other } from "../../board/position.js";
import { DEEP, depthLabel } from "../../lib/depths.js";
import { gettext, locale, ngettext, pgettext } from "../../lib/messages.js";

/** @import { Analysis, AnalysisLine, PlayerChances, Side } from "../../lib/contract.js" */
/** @import { Subject } from "../panel/types.js" */

/** @typedef {{ analysis: Analysis, subject: Subject }} Shown */

/**
 * @typedef {object} Report
 * @property {string} source The program, and how deep it looked.
 * @property {string[] | undefined} names
 * @property {(AnalysisLine & { rank: string, notes: string, chances?: PlayerChances[] })[]} lines
 * @property {PlayerChances[]} chances After the best play, or before the cube is turned.
 * @property {string[]} verdicts
 * @property {string | undefined} best The best play, if there is a roll to play.
 */

const MOST_PLAYS = 5;

/** @param {Analysis} analysis */
function sourceOf({ ply, rollout }) {
  if (ply === DEEP) return gettext("gammonry, deep level");
  if (!rollout) return gettext("gammonry, %(ply)s-ply", { ply });
  const fields = { num: rollout.trials.toLocaleString(locale), ply };
  return ngettext(
    "gammonry rollout, %(num)s trial at %(ply)s-ply",
    "gammonry rollout, %(num)s trials at %(ply)s-ply",
    rollout.trials,
    fields,
  );
}

/** @type {(shown: Shown) => Report} */
export function reportOf({ analysis, subject }) {
  const { names, decider = "near", tag = pgettext("tag", "played") } = subject;
  const { played } = analysis;
  // An analysis is seen by the side that must decide, which after a double is not on roll.
  const order = analysis.kind === "cube" && analysis.doubler === "far" ? [1, 0] : [0, 1];
  /** @type {(pair: Record<Side, PlayerChances>) => PlayerChances[]} */
  const both = ({ near, far }) => order.map((index) => [near, far][index]);
  const seats = [decider, other(decider)];
  const shared = {
    source: sourceOf(analysis),
    names: names && order.map((index) => names[seats[index]]),
  };
  if (analysis.kind === "plays") {
    const { candidates } = analysis;
    const lines = candidates.flatMap((each, index) => {
      const isPlayed = index === played?.index;
      const depth = each.ply < analysis.ply ? depthLabel(each.ply) : "";
      const notes = [depth, isPlayed ? tag : ""].filter(Boolean).join(", ");
      const line = { ...each, rank: `${each.rank}.`, notes, chances: both(each.chances) };
      return index < MOST_PLAYS || isPlayed ? [line] : [];
    });
    return { ...shared, lines, chances: lines[0].chances, verdicts: [], best: lines[0].label };
  }
  const listed = analysis.kind === "cube" ? analysis.lines : [analysis.line];
  const verdicts = [];
  if (analysis.kind === "cube") {
    verdicts.push(gettext("Best: %(action)s", { action: analysis.verdict }));
    // A line's gap may be the other side's, so the cost of this choice is given separately.
    const fields = played && { choice: played.label, gap: played.gap, mark: played.mark };
    if (fields) verdicts.push(gettext("Chosen: %(choice)s %(gap)s %(mark)s", fields).trim());
  }
  const lines = listed.map((line) => ({ ...line, rank: "", notes: "" }));
  return { ...shared, lines, chances: both(analysis.chances), verdicts, best: undefined };
}
