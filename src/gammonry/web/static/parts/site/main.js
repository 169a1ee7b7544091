// What every page in the site's frame does.

import { guardDialogs } from "../../lib/double-click.js";
import { listenForNews } from "./news-banner.js";

listenForNews();
guardDialogs();

// A button with data-opens opens the dialog that has that id, and one with data-closes closes its own.
document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  target.closest("[data-closes]")?.closest("dialog")?.close();
  const id = target.closest("[data-opens]")?.getAttribute("data-opens");
  const dialog = id && document.getElementById(id);
  if (dialog instanceof HTMLDialogElement) dialog.showModal();
});
