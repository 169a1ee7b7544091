// Copying text.

import { gettext } from "./messages.js";

/** Over plain HTTP a page has no `navigator.clipboard`, but may copy what it selects. @param {string} text */
function copyBySelecting(text) {
  const focused = document.activeElement;
  const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  Object.assign(box.style, { position: "fixed", top: "0", opacity: "0" });
  // Nothing outside an open dialog can be selected.
  (document.querySelector("dialog[open]") ?? document.body).append(box);
  box.select();
  const isCopied = document.execCommand("copy");
  box.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return isCopied;
}

/** Returns whether it worked. Where the browser refuses, the text is offered to copy by hand. @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    if (copyBySelecting(text)) return true;
    prompt(gettext("Copy this:"), text);
    return false;
  }
}
