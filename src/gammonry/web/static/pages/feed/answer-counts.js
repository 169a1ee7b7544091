// How everyone's answers divide.

import { html } from "../../lib/dom.js";
import { equityText } from "../../parts/question/question.js";
import { capitalised } from "../matches/text/events.js";

/** @import { Outcome } from "./types.js" */

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Outcome} outcome */
export function splitOf({ split, choice: own }) {
  const total = split.reduce((sum, { count }) => sum + count, 0);
  const rows = split.map(({ choice, count, loss, grade }) => {
    const name = html("b", "", /^\w+\//.test(choice) ? choice : capitalised(choice));
    const row = html(
      "li",
      grade,
      html("span", "", name, " ", choice === own ? html("span", "yours", "you") : ""),
      html("span", "loss", loss ? `−${equityText(loss)}` : "best"),
      html("span", "share", `${Math.round((100 * count) / total)}%`),
    );
    row.title = counted(count, "answer");
    row.style.setProperty("--share", `${(100 * count) / total}%`);
    return row;
  });
  const note = html("span", "note", counted(total, "answer"));
  return [
    html("div", "heading", html("h2", "", "How the club answered"), note),
    html("ul", "split", ...rows),
  ];
}
