// What is said after an answer, besides the verdict: a note, or what the question was made of.

import { html } from "../../lib/dom.js";
import { request } from "../../lib/request.js";
import { analysisPath } from "../../parts/panel/menu.js";
import { equityText } from "../../parts/question/question.js";
import { toast } from "../../parts/site/popups.js";
import { capitalised } from "../matches/text/events.js";

/** @import { Answered, CardOutcome, Origin } from "../../parts/question/types.js" */

/** It opens a new tab, so that the quiz goes on. @type {(text: string, href: string) => HTMLElement} */
export const aside = (text, href) => Object.assign(html("a", "", text), { href, target: "_blank" });

/** @param {string[]} changes */
const sentences = (changes) => changes.map((each) => ` ${capitalised(each).replace(/\.?$/, ".")}`);

/** @type {(origin: Origin, choice: string, changes: string[]) => (string | HTMLElement)[]} */
function originWords({ form, name, played, loss, address }, choice, changes) {
  const [who, chosen] = [html("bdi", "", name || "The player"), html("b", "", played)];
  const cost = loss ? ` and lost ${equityText(loss)}.` : ".";
  const too = form === "original" && choice === played ? " too" : "";
  const then = [who, " chose ", chosen, `${too} in `, aside("the match", address), cost];
  if (form === "original") return then;
  const here = form === "reversal" ? "a neighbour in which that is right" : "a variation";
  return [...then, ` This is ${here}.`, ...sentences(changes)];
}

/** @param {CardOutcome} card */
function cardWords({ form, changes, original, mistake }) {
  const [link, chosen] = [aside("your position", analysisPath(original)), html("b", "", mistake)];
  const changed = sentences(changes);
  if (form === "original") return ["This is ", link, " as it was. You chose ", chosen, " then."];
  if (form === "variation")
    return ["A variation of ", link, ", where you chose ", chosen, ".", ...changed];
  return ["A neighbour of ", link, " in which your ", chosen, " is right.", ...changed];
}

/** @param {CardOutcome} card */
function schedule({ number, days }) {
  const due = `It comes back ${days > 1 ? `in ${days} days` : "tomorrow"}.`;
  const [said, button] = [html("span", "muted", due), html("button", "button small", "Drop card")];
  let dropped = false;
  button.addEventListener("click", () =>
    request("PATCH", `/api/study/cards/${number}`, { dropped: !dropped }).then(() => {
      dropped = !dropped;
      said.textContent = dropped ? "It will not come back." : due;
      button.textContent = dropped ? "Keep card" : "Drop card";
    }, toast),
  );
  return html("div", "heading", said, button);
}

/** @type {(answered: Answered) => HTMLElement[]} */
export function afterword({ turn: { question }, outcome: { card, note, origin, choice } }) {
  if (card) return [html("div", "card", html("p", "", ...cardWords(card)), schedule(card))];
  if (note) return [Object.assign(html("p", "card written", note), { dir: "auto" })];
  if (!origin) return [];
  return [
    html("div", "card", html("p", "", ...originWords(origin, choice, question.changes ?? []))),
  ];
}
