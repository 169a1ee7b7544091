// What every page in the site's frame does.

import { listenForCalls } from "./call.js";
import { guardDialogs } from "./presses.js";

listenForCalls();
guardDialogs();

// A button with data-opens opens the dialog that has that id.
document.addEventListener("click", ({ target }) => {
  const id =
    target instanceof Element && target.closest("[data-opens]")?.getAttribute("data-opens");
  const dialog = id && document.getElementById(id);
  if (dialog instanceof HTMLDialogElement) dialog.showModal();
});
