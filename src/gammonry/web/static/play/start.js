// The card that starts a match.

import { byId, onClick, setText } from "./dom.js";

/** @import { Terms } from "../protocol.js" */

/** @type {(choices: FormData) => Partial<Terms>} */
function termsOf(choices) {
  const length = String(choices.get("length"));
  if (length !== "single" && length !== "money") return { length: Number(length) };
  return {
    length: 0,
    single_game: length === "single",
    jacoby: choices.has("jacoby"),
    beavers: choices.has("beavers"),
    cube_limit: Number(choices.get("cube_limit")) || null,
  };
}

/** @param {(terms: Partial<Terms>) => Promise<void>} begin */
export function createStart(begin) {
  const card = byId("start-card");
  const form = byId("terms", HTMLFormElement);
  const button = byId("begin", HTMLButtonElement);
  const fault = byId("start-fault");

  function describe() {
    const { length, single_game } = termsOf(new FormData(form));
    byId("stakes", HTMLFieldSetElement).disabled = Boolean(length);
    const name = single_game ? "a single game" : "for money";
    setText(button, `Play ${length ? `to ${length}` : name}`);
  }

  function close() {
    card.hidden = true;
  }

  form.addEventListener("change", describe);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    button.disabled = true;
    await begin(termsOf(new FormData(form))).then(close, (error) => setText(fault, error.message));
    button.disabled = false;
  });
  onClick("stay", close);

  return {
    close,
    /** @param {"none" | "live" | "finished"} behind The match on the board. */
    open(behind) {
      byId("stay").hidden = behind === "none";
      byId("leaving").hidden = behind !== "live";
      setText(fault, "");
      describe();
      card.hidden = false;
      if (behind !== "none") byId("stay").focus();
    },
  };
}
