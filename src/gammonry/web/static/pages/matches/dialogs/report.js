// Reporting a fault: the player's words and the facts, copied for the player to send.

import { copy } from "../../../lib/clipboard.js";
import { byId, setText } from "../../../lib/dom.js";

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
  byId("report").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!words.value.trim()) {
      words.focus();
      return say("Say what happened first.", true);
    }
    const report = [
      `gammonry ${version}`,
      `Browser: ${navigator.userAgent}`,
      `Window: ${innerWidth} by ${innerHeight}`,
      `Position: ${xgid() ?? "no game in progress"}`,
      `What happened: ${words.value.trim()}`,
    ];
    if (await copy(report.join("\n"))) say("Copied. Paste it into a message.", false);
  });
}
