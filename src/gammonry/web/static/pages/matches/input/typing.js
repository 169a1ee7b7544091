// A whole play, typed in notation. The server reads it; it stays private until the dice are picked up.

import { byId, onSubmit, setText } from "../../../lib/dom.js";
import { gettext } from "../../../lib/messages.js";
import { request } from "../../../lib/request.js";
import { openDialog } from "../dialogs/dialogs.js";
import { announce, playSpeech } from "../text/speech.js";

/** @import { Step } from "../../../lib/contract.js" */
/** @import { MatchState } from "../types.js" */

/** @param {(steps: Step[]) => void} lay */
export function createTyping(lay) {
  const dialog = byId("typing", HTMLDialogElement);
  const field = byId("notation", HTMLInputElement);
  /** @type {{ id: string, seq: number } | null} */
  let decision = null;

  /** @param {string} text */
  function showFault(text) {
    setText(byId("notation-fault"), text);
    field.ariaInvalid = String(text !== "");
  }

  field.addEventListener("input", () => showFault(""));
  onSubmit(dialog, () => {
    if (!decision) return;
    const { id, seq } = decision;
    request("POST", `/api/matches/${id}/notation`, { seq, text: field.value }).then(
      ({ steps }) => {
        if (!dialog.open) return;
        dialog.close();
        lay(steps);
        const play = playSpeech(steps);
        announce(
          play ? gettext("On the board: %(play)s.", { play }) : gettext("On the board: no move."),
        );
      },
      (error) => showFault(error.message),
    );
  });

  return {
    /** @param {string} text What has been typed so far. */
    open(text) {
      if (!decision) return;
      showFault("");
      openDialog("typing");
      field.value = text;
    },
    /** @type {(id: string, state: MatchState | null) => void} */
    offerFor(id, state) {
      const waiting = state?.waiting;
      const toPlay = state && waiting?.for === "play" && waiting.by === "near";
      decision = toPlay ? { id, seq: state.seq } : null;
      if (!toPlay) return dialog.close();
      const dice = waiting.dice.join("-");
      setText(byId("typing-title"), gettext("Type your play for %(dice)s", { dice }));
    },
  };
}
