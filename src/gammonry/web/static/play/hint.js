// Asking for a hint: one question at a time, about the decision that is on the board.

import { createAnalysis } from "./analysis.js";
import { byId, onClick } from "./dom.js";
import { announce, playSpeech } from "./speech.js";

/** @import { Scene } from "../board/types.js" */
/** @import { ClientMessage, Hint, MatchState } from "../protocol.js" */
/** @import { Preview } from "./preview.js" */
/** @typedef {{ state: MatchState, scene: Scene }} Decision */

/**
 * @param {Preview} preview
 * @param {(message: ClientMessage) => boolean} send
 * @param {() => string} engineTrouble
 */
export function createHint(preview, send, engineTrouble) {
  const panel = byId("hint");
  const button = byId("ask-hint", HTMLButtonElement);
  const depth = byId("depth", HTMLFormElement);
  const analysis = createAnalysis(preview);
  /** @type {Decision | null} */
  let decision = null;
  /** The number of the question that awaits its final answer. @type {number | null} */
  let pending = null;
  let asked = 0;
  /** Where the focus goes back to. @type {HTMLElement} */
  let opener = button;

  /** @param {number | null} id */
  function awaitAnswer(id) {
    pending = id;
    panel.ariaBusy = String(id !== null);
  }

  function ask() {
    if (!decision) return;
    asked += 1;
    awaitAnswer(asked);
    send({
      type: "hint",
      id: asked,
      seq: decision.state.seq,
      ply: Number(new FormData(depth).get("ply")),
    });
  }

  /** @param {HTMLElement} from */
  function toggle(from) {
    if (!panel.hidden) return close();
    if (!decision) return;
    opener = from;
    depth.reset();
    analysis.say(engineTrouble() || "Thinking…");
    panel.hidden = false;
    button.ariaExpanded = "true";
    // As a sheet, the panel takes the button's place.
    if (!from.offsetParent) byId("close-hint").focus();
    ask();
  }

  function close() {
    if (panel.hidden) return;
    if (pending !== null) send({ type: "cancel", id: pending });
    awaitAnswer(null);
    preview.end();
    const hadFocus = panel.contains(document.activeElement);
    panel.hidden = true;
    if (hadFocus) opener.focus();
    button.ariaExpanded = "false";
  }

  button.addEventListener("click", () => toggle(button));
  depth.addEventListener("change", ask);
  onClick("close-hint", close);

  return {
    close,
    toggle,
    /** A hint is for one decision, and closes when that has been made. @param {Decision | null} next */
    offerFor(next) {
      if (next?.state.seq !== decision?.state.seq) close();
      decision = next;
      button.disabled = !next;
      panel.classList.toggle("in-match", Boolean(next?.state.terms.length));
    },
    /** A question does not outlive the socket that it was asked on. */
    askAgain() {
      if (pending !== null) ask();
    },
    /** @param {{ id: number, final: boolean, hint: Hint }} answer */
    answered({ id, final, hint }) {
      if (id !== pending || !decision) return;
      if (final) awaitAnswer(null);
      if (final && hint.kind === "plays")
        announce(`Best: ${playSpeech(hint.candidates[0].steps)}.`);
      analysis.draw(hint, decision.scene, decision.state.names);
    },
    /** @type {(id: number, reason: string) => void} */
    refused(id, reason) {
      if (id !== pending) return;
      awaitAnswer(null);
      preview.end();
      analysis.say(reason);
    },
  };
}
