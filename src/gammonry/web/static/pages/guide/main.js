// What every page of the guide does once it has loaded.

import { drawFigure } from "./figure.js";

for (const host of document.querySelectorAll("[data-figure]")) {
  if (host instanceof HTMLElement) drawFigure(host);
}

// On a phone the pages are a strip that slides, and this one may lie beyond its edge.
const current = document.querySelector(".chapters [aria-current]");
const strip = current?.closest("ol");
if (current instanceof HTMLElement && strip) {
  strip.scrollLeft = current.offsetLeft - (strip.clientWidth - current.offsetWidth) / 2;
}
