// The one line that says what the board is waiting for, unless something more pressing is up.

import { byId, setText } from "../../../lib/dom.js";

/** @typedef {ReturnType<typeof createStatus>} Status */

/** The most pressing comes first. */
const SOURCES = /** @type {const} */ ([
  "connection",
  "notice",
  "preview",
  "engine",
  "playback",
  "board",
]);
const NOTICE_MS = 4000;

export function createStatus() {
  const line = byId("status");
  const texts = { connection: "", notice: "", preview: "", engine: "", playback: "", board: "" };
  let noticeTimer = 0;

  /** An empty text withdraws that source's message. @type {(source: keyof typeof texts, text: string) => void} */
  function say(source, text) {
    texts[source] = text;
    const shown = SOURCES.find((each) => texts[each]) ?? "board";
    line.dataset.source = shown;
    // Actions are announced in words that are better to hear.
    line.ariaLive = shown === "playback" ? "off" : "polite";
    setText(line, texts[shown]);
  }

  return {
    say,
    /** @param {string} text */
    notice(text) {
      clearTimeout(noticeTimer);
      noticeTimer = setTimeout(() => say("notice", ""), NOTICE_MS);
      say("notice", text);
    },
  };
}
