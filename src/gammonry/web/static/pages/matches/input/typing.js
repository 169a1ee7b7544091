// A whole play, typed in notation. The server reads it; it stays private until the dice are picked up.

import { byId, setText } from "../../../lib/dom.js";
import { readNotation } from "../api.js";
import { openDialog } from "../dialogs/dialogs.js";
import { announce, playSpeech } from "../text/speech.js";

/** @import { MatchState, Step } from "../../../lib/protocol.js" */

/** @param {(steps: Step[]) => void} lay */
export function createTyping(lay) {
  const dialog = byId("typing", HTMLDialogElement);
  const field = byId("notation", HTMLInputElement);
  /** @type {{ id: string, seq: number } | null} */
  let decision = null;

  /** @param {string} text */
  function blame(text) {
    setText(byId("notation-fault"), text);
    field.ariaInvalid = String(text !== "");
  }

  field.addEventListener("input", () => blame(""));
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!decision) return;
    readNotation(decision.id, decision.seq, field.value).then(
      ({ steps }) => {
        if (!dialog.open) return;
        dialog.close();
        lay(steps);
        announce(`On the board: ${playSpeech(steps) || "no move"}.`);
      },
      (error) => blame(error.message),
    );
  });

  return {
    /** @param {string} text What has been typed so far. */
    open(text) {
      if (!decision) return;
      blame("");
      openDialog("typing");
      field.value = text;
    },
    /** @type {(id: string, state: MatchState | null) => void} */
    offerFor(id, state) {
      const waiting = state?.waiting;
      const toPlay = state && waiting?.for === "play" && waiting.by === "near";
      decision = toPlay ? { id, seq: state.seq } : null;
      if (toPlay) setText(byId("typing-title"), `Type your play for ${waiting.dice.join("-")}`);
      else dialog.close();
    },
  };
}
