// The one line that says what the board is waiting for, unless something more pressing is up.

import { byId, setText } from "../../../lib/dom.js";

/** @typedef {ReturnType<typeof createStatus>} Status */

/** Most pressing first. */
const VOICES = /** @type {const} */ ([
  "connection",
  "notice",
  "preview",
  "engine",
  "story",
  "board",
]);
const NOTICE_MS = 4000;

export function createStatus() {
  const line = byId("status");
  const said = { connection: "", notice: "", preview: "", engine: "", story: "", board: "" };
  let noticeTimer = 0;

  /** An empty text gives the line back. @type {(voice: keyof typeof said, text: string) => void} */
  function say(voice, text) {
    said[voice] = text;
    const speaker = VOICES.find((each) => said[each]) ?? "board";
    line.dataset.voice = speaker;
    // Actions are announced in words that are better to hear.
    line.ariaLive = speaker === "story" ? "off" : "polite";
    setText(line, said[speaker]);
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
