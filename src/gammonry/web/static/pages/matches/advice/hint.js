// Asking for a hint: one question at a time, about the decision that is on the board.

import { askedDepth } from "../../../lib/depths.js";
import { byId, onClick, setText } from "../../../lib/dom.js";
import { gettext } from "../../../lib/messages.js";
import { createPanel } from "../../../parts/panel/panel.js";
import { clearWhy, showWhy } from "../../../parts/why/why.js";
import { playerOf } from "../text/events.js";
import { announce, playSpeech } from "../text/speech.js";
import { isForBeginner } from "./beginner.js";

/** @import { Analysis, ClientMessage, Scene, Settings } from "../../../lib/contract.js" */
/** @import { MatchState } from "../types.js" */
/** @import { Preview } from "../../../parts/panel/preview.js" */
/** @import { Ask } from "../../../parts/panel/types.js" */
/** @typedef {{ state: MatchState, scene: Scene }} Decision */
/**
 * @typedef {object} Question
 * @property {ClientMessage & { type: "hint" }} message
 * @property {(hint: Analysis) => void} answer
 * @property {() => void} resolve
 * @property {(error: Error) => void} reject
 */

/**
 * @param {Preview} preview
 * @param {(message: ClientMessage) => boolean} send
 * @param {() => string} engineTrouble
 * @param {Settings} settings
 */
export function createHint(preview, send, engineTrouble, settings) {
  const section = byId("hint");
  const button = byId("ask-hint", HTMLButtonElement);
  /** @type {Decision | null} */
  let decision = null;
  /** The question that awaits its final answer. @type {Question | null} */
  let pending = null;
  let asked = 0;
  /** Where the focus goes back to. @type {HTMLElement} */
  let opener = button;

  /** A search goes over the match's socket, which knows what the player may be told. @type {Ask} */
  function ask(_subject, depth, answer, signal) {
    asked += 1;
    const id = asked;
    signal.addEventListener("abort", () => {
      if (pending?.message.id !== id) return;
      pending = null;
      send({ type: "cancel", id });
    });
    return new Promise((resolve, reject) => {
      const seq = decision?.state.seq ?? 0;
      pending = {
        message: { type: "hint", id, seq, ply: askedDepth(depth) },
        answer,
        resolve,
        reject,
      };
      send(pending.message);
    });
  }

  const why = byId("hint-why");
  const whyButton = byId("hint-explain", HTMLButtonElement);
  /** The best play, and any other that the player has picked from the list. @type {{ choice?: string, against?: string }} */
  let compared = {};
  /** @type {string | undefined} */
  let best;
  /** @type {Analysis | undefined} */
  let latest;

  /** @param {boolean} shown */
  function explain(shown) {
    section.classList.toggle("explaining", shown);
    whyButton.ariaExpanded = String(shown);
    const question = compared.against
      ? gettext("Why not %(choice)s?", { choice: compared.choice ?? "" })
      : gettext("Why?");
    setText(whyButton, shown ? gettext("Back to the figures") : question);
    if (!shown || !decision) return clearWhy(why);
    const { state, scene } = decision;
    const plain = isForBeginner(settings, state.setup);
    showWhy(why, { id: state.xgid, ...compared, beside: latest, plain, board: { preview, scene } });
  }

  /** @param {string} [choice] */
  function compare(choice = best) {
    compared = { choice, against: choice === best ? undefined : best };
    explain(false);
  }

  const panel = createPanel(section, {
    preview,
    ask,
    onPick: ({ label }) => compare(label),
    onAnalysis(analysis) {
      const isPlay = analysis.kind === "plays";
      const first = isPlay ? analysis.candidates[0].label : undefined;
      whyButton.hidden = isPlay ? analysis.candidates.length < 2 : analysis.kind !== "cube";
      const isDeeper = analysis.ply !== latest?.ply;
      const isNew = first !== best || !latest;
      latest = analysis;
      if (isNew) {
        best = first;
        compare();
        // A beginner's hint is the reason, and the table is a press away.
        if (decision && !whyButton.hidden && isForBeginner(settings, decision.state.setup))
          explain(true);
      } else if (isDeeper && whyButton.ariaExpanded === "true") explain(true);
    },
  });
  section.append(why, whyButton);
  whyButton.addEventListener("click", () => explain(whyButton.ariaExpanded !== "true"));

  /** @param {HTMLElement} from */
  function toggle(from) {
    if (!section.hidden) return close();
    if (!decision) return;
    const { state, scene } = decision;
    opener = from;
    section.hidden = false;
    button.ariaExpanded = "true";
    // As a sheet, the panel takes the button's place.
    if (!from.offsetParent) byId("close-hint").focus();
    whyButton.hidden = true;
    panel.resetDepth();
    panel.clear(engineTrouble());
    panel.show({ id: state.xgid, scene, names: state.names, isYou: playerOf(state, "near").isYou });
  }

  function close() {
    if (section.hidden) return;
    const hadFocus = section.contains(document.activeElement);
    panel.clear();
    best = latest = undefined;
    compare();
    preview.end();
    section.hidden = true;
    if (hadFocus) opener.focus();
    button.ariaExpanded = "false";
  }

  button.addEventListener("click", () => toggle(button));
  onClick("close-hint", close);

  return {
    close,
    toggle,
    why: () => !section.hidden && !whyButton.hidden && whyButton.click(),
    /** A hint is for one decision, and closes when that has been made. @param {Decision | null} next */
    offerFor(next) {
      if (next?.state.seq !== decision?.state.seq) close();
      decision = next;
      button.disabled = !next;
    },
    /** A question does not outlive the socket that it was asked on. */
    askAgain() {
      if (pending) send(pending.message);
    },
    /** @param {{ id: number, final: boolean, hint: Analysis }} answer */
    answered({ id, final, hint }) {
      if (id !== pending?.message.id) return;
      pending.answer(hint);
      if (!final) return;
      if (hint.kind === "plays")
        announce(gettext("Best: %(play)s.", { play: playSpeech(hint.candidates[0].steps) }));
      pending.resolve();
      pending = null;
    },
    /** @type {(id: number, reason: string) => void} */
    refused(id, reason) {
      if (id !== pending?.message.id) return;
      pending.reject(new Error(reason));
      pending = null;
    },
  };
}
