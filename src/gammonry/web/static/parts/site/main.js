// What every page in the site's frame does.

import { guardDialogs } from "../../lib/double-click.js";
import { listenForNews } from "./news-banner.js";

listenForNews();
guardDialogs();

// A button with data-opens opens the dialog that has that id.
document.addEventListener("click", ({ target }) => {
  const id =
    target instanceof Element && target.closest("[data-opens]")?.getAttribute("data-opens");
  const dialog = id && document.getElementById(id);
  if (dialog instanceof HTMLDialogElement) dialog.showModal();
});
