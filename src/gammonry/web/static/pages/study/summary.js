// The end of a round.

import { createBoard } from "../../board/board.js";
import { byId, html, setText } from "../../lib/dom.js";
import { analysisPath } from "../../parts/panel/menu.js";
import { equityText, GRADES, solvedScene, toneOf } from "../../parts/question/question.js";
import { aside } from "./follow-up.js";

/** @import { Options } from "../../board/types.js" */
/** @import { Answered } from "../../parts/question/types.js" */

/** For each answer, how many in a row were right by then. @param {Answered[]} answers */
export function runsOf(answers) {
  let run = 0;
  return answers.map(({ outcome }) => {
    run = outcome.right ? run + 1 : 0;
    return run;
  });
}

/** @type {(answers: Answered[], options: Options) => void} */
export function showSummary(answers, options) {
  const outcomes = answers.map(({ outcome }) => outcome);
  const right = outcomes.filter((each) => each.right).length;
  setText(byId("score"), `${right} of ${answers.length} right`);
  setText(byId("best"), String(outcomes.filter((each) => !each.loss).length));
  setText(byId("lost"), equityText(outcomes.reduce((sum, each) => sum + each.loss, 0)));
  setText(byId("run"), String(Math.max(...runsOf(answers))));
  byId("retry").hidden = right === answers.length;
  byId("summary").hidden = false;
  byId("answers").replaceChildren();
  for (const { turn, outcome } of [...answers].sort((a, b) => b.outcome.loss - a.outcome.loss)) {
    const { id, task } = turn.question;
    const { grade, loss, choice, best } = outcome;
    const table = Object.assign(html("div", "small-board"), { ariaHidden: "true" });
    const cost = loss ? ` −${equityText(loss)}` : "";
    const chip = html("span", `chip ${toneOf(outcome)}`, GRADES[grade] + cost);
    const heading = html("div", "heading", html("h3", "", aside(task, analysisPath(id))), chip);
    const words = html("p", "muted", `You chose ${choice}.${loss ? ` Best is ${best}.` : ""}`);
    byId("answers").append(html("li", "", table, heading, words));
    createBoard(table, solvedScene(turn.question, outcome), options);
  }
  byId("score").focus();
}
