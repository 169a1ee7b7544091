// What all the dialogs share.

import { byId } from "../../../lib/dom.js";
import { guardDialogs } from "../../../lib/double-click.js";
import { releaseFocus } from "../input/focus.js";

/** Opens a dialog in place of any that is open. @param {string} id */
export function openDialog(id) {
  closeDialogs();
  // On closing, a dialog hands the focus back to where it is now.
  releaseFocus();
  byId(id, HTMLDialogElement).showModal();
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** A button with `data-opens` opens that dialog, and a click beside a dialog closes it. */
export function bindDialogs() {
  guardDialogs();
  for (const button of document.querySelectorAll("[data-opens]")) {
    button.addEventListener("click", () => openDialog(button.getAttribute("data-opens") ?? ""));
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    // The content fills a dialog, so only the backdrop is the dialog itself. The press counts too,
    // or dragging over some text and beyond the edge would close it.
    let pressed = false;
    dialog.addEventListener("pointerdown", (event) => {
      pressed = event.target === dialog;
    });
    dialog.addEventListener(
      "click",
      (event) => pressed && event.target === dialog && dialog.close(),
    );
    dialog.querySelector("[data-closes]")?.addEventListener("click", () => dialog.close());
  }
}
