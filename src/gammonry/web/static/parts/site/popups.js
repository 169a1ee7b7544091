// Toasts, and the dialog that asks before something is lost.

import { byId, html } from "../../lib/dom.js";
import { gettext } from "../../lib/messages.js";

const TOAST_MS = 4500;
let timer = 0;

/** Shows a sentence, or an Error's message, for a few seconds. @param {unknown} news */
export function toast(news) {
  byId("toast").textContent = news instanceof Error ? news.message : String(news);
  clearTimeout(timer);
  timer = setTimeout(() => byId("toast").replaceChildren(), TOAST_MS);
}

/** @type {(question: string, detail: string, verb: string) => Promise<boolean>} */
export function confirmed(question, detail, verb) {
  const yes = Object.assign(html("button", "button danger", verb), { value: "yes" });
  const answers = html("div", "answers", html("button", "button", gettext("Cancel")), yes);
  const form = html("form", "stack", html("h2", "", question), html("p", "muted", detail), answers);
  const dialog = html("dialog", "ask", form);
  form.method = "dialog";
  dialog.ariaLabel = question;
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
