// What is said after an answer, besides the verdict: a note, or what a card was made of.

import { analysisPath } from "../panel/menu.js";
import { html } from "../play/dom.js";
import { capitalised } from "../play/words.js";
import { request } from "../site/request.js";
import { toast } from "../site/tell.js";

/** @import { Answered, CardOutcome } from "./types.js" */

/** It opens a new tab, so that the quiz goes on. @type {(text: string, href: string) => HTMLElement} */
export const aside = (text, href) => Object.assign(html("a", "", text), { href, target: "_blank" });

/** @param {CardOutcome} card */
function cardWords({ form, changes, original, mistake }) {
  const [link, chosen] = [aside("your position", analysisPath(original)), html("b", "", mistake)];
  const changed = changes.map((change) => ` ${capitalised(change).replace(/\.?$/, ".")}`);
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
export function afterword({ turn: { ask }, outcome: { card, note } }) {
  if (card) return [html("div", "card", html("p", "", ...cardWords(card)), schedule(card))];
  if (note) return [Object.assign(html("p", "card written", note), { dir: "auto" })];
  return ask.review ? [html("p", "", aside("See it in its match", `/review/${ask.review}`))] : [];
}
