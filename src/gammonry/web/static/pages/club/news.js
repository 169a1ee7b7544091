// Keeps a club's page up to date. The server draws it, so news is only a reason to fetch it again.

import { byId } from "../../lib/dom.js";
import { friendsCall, showCalls } from "../../parts/site/news-banner.js";

const SIGNED_OUT = 4401;
const LONGEST_PRESS_MS = 1000;
const RETRY_MS = 2000;
/** A page rests for this many times as long as its last fetch took, which spares a busy server. */
const REST = 20;
const LONGEST_REST_MS = 5000;

let isStale = false;
let isBusy = false;
let fetches = 0;
/** @type {Promise<unknown>} A button that is replaced while it is held down would lose its click. */
let released = Promise.resolve();

addEventListener("pointerdown", () => {
  released = new Promise((resolve) => {
    addEventListener("click", resolve, { once: true });
    setTimeout(resolve, LONGEST_PRESS_MS);
  });
});

/** What tells a control from the others, before and after a redrawing. @param {Element | null} control */
const identity = (control) => control?.id || control?.outerHTML;

/** @type {(old: Element, fresh: Element | null) => void} */
function redraw(old, fresh) {
  if (!fresh || old.innerHTML === fresh.innerHTML) return;
  const focused = old.contains(document.activeElement) && identity(document.activeElement);
  const scrolled = [...old.querySelectorAll("[id]")].map(({ id, scrollLeft }) => ({
    id,
    scrollLeft,
  }));
  old.replaceChildren(...fresh.childNodes);
  for (const { id, scrollLeft } of scrolled) document.getElementById(id)?.scrollTo(scrollLeft, 0);
  for (const control of old.querySelectorAll("a, button, [tabindex]")) {
    if (control instanceof HTMLElement && identity(control) === focused) {
      return control.focus({ preventScroll: true });
    }
  }
}

export async function refresh() {
  const own = ++fetches;
  const response = await fetch(location.href);
  if (response.redirected || response.status === 404) return location.reload();
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  await released;
  if (!response.ok || own !== fetches) return;
  document.title = page.title;
  for (const part of document.querySelectorAll("[data-live]")) {
    redraw(part, page.getElementById(part.id));
  }
}

async function catchUp() {
  if (isBusy || !isStale) return;
  [isBusy, isStale] = [true, false];
  const began = performance.now();
  await refresh().catch(() => {}); // the socket's next word brings another try
  const rest = Math.min(REST * (performance.now() - began), LONGEST_REST_MS);
  if (rest) await new Promise((resolve) => setTimeout(resolve, rest));
  isBusy = false;
  catchUp();
}

export function listen() {
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  const after = byId("club").dataset.newest;
  const socket = new WebSocket(`${scheme}://${location.host}/api/club/socket?after=${after}`);
  socket.addEventListener("message", ({ data }) => {
    const { match, friends } = JSON.parse(data);
    if (match) return location.assign(`/matches/${match}`);
    showCalls(friends.map(friendsCall));
    isStale = true;
    catchUp();
  });
  socket.addEventListener("close", ({ code }) => {
    if (code === SIGNED_OUT) location.reload();
    else setTimeout(listen, RETRY_MS);
  });
}
