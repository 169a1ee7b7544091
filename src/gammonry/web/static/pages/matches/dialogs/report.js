// Reporting a fault: the player's words and the facts, copied for the player to send.

import { copy } from "../../../lib/clipboard.js";
import { byId, onSubmit, setText } from "../../../lib/dom.js";
import { gettext } from "../../../lib/messages.js";

/** @type {(version: string, xgid: () => string | null) => void} */
export function bindReport(version, xgid) {
  const words = byId("what-happened", HTMLTextAreaElement);
  const outcome = byId("report-outcome");

  /** @type {(text: string, fault: boolean) => void} */
  function say(text, fault) {
    setText(outcome, text);
    outcome.classList.toggle("fault", fault);
    words.ariaInvalid = String(fault);
  }

  words.addEventListener("input", () => say("", false));
  byId("report").addEventListener("close", () => say("", false));
  onSubmit(byId("report"), async () => {
    if (!words.value.trim()) {
      words.focus();
      return say(gettext("Say what happened first."), true);
    }
    const id = xgid();
    const report = [
      `gammonry ${version}`,
      gettext("Browser: %(browser)s", { browser: navigator.userAgent }),
      gettext("Window: %(width)s by %(height)s", { width: innerWidth, height: innerHeight }),
      id ? gettext("Position: %(id)s", { id }) : gettext("Position: no game in progress"),
      gettext("What happened: %(text)s", { text: words.value.trim() }),
    ];
    if (await copy(report.join("\n"))) say(gettext("Copied. Paste it into a message."), false);
  });
}
