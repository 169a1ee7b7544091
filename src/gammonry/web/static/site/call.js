// Away from the club's pages, tells a member of a challenge, or of a match that was made for them.

import { byId, html, onClick } from "../play/dom.js";
import { shortName } from "../play/words.js";

/** @typedef {{ id: string, who: string, text: string, way: string, address: string }} Call */

const SIGNED_OUT = 4401;
const RETRY_MS = 10_000;
const DISMISSED = "dismissed:";

let isListening = false;

/** @param {Call} call */
function isWanted({ id }) {
  try {
    return !sessionStorage.getItem(DISMISSED + id);
  } catch {
    return true;
  }
}

/** Does nothing on a page without the banner. */
export function listenForCalls() {
  const banner = document.getElementById("call");
  if (!banner || isListening) return;
  isListening = true;
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  const address = `${scheme}://${location.host}/api/club/socket?after=${banner.dataset.newest}`;
  /** @type {WebSocket | null} */
  let socket = null;
  /** The server names a match once on each socket. @type {Call[]} */
  let matches = [];
  /** @type {Call | undefined} */
  let shown;

  /** @param {Call | undefined} call */
  function show(call) {
    if (call?.id === shown?.id) return;
    shown = call;
    byId("call").classList.toggle("up", Boolean(call));
    if (!call) return byId("call-text").replaceChildren();
    const way = Object.assign(html("a", "", call.way), { href: call.address });
    byId("call-text").replaceChildren(html("bdi", "", call.who), call.text, " ", way);
  }

  /** @param {{ match: string | null, challenges: { id: string, name: string }[] }} news */
  function hear({ match, challenges }) {
    if (match) {
      const text = "Your club match is ready.";
      matches = [{ id: match, who: "", text, way: "Play", address: `/matches/${match}` }];
    }
    const offers = challenges.map(({ id, name }) => ({
      id,
      who: shortName(name),
      text: " challenges you.",
      way: "Answer",
      address: "/club",
    }));
    show([...matches, ...offers].find(isWanted));
  }

  /** Only a page in view listens, since a person may have only so many sockets. */
  function follow() {
    if (document.hidden) return socket?.close();
    if (socket) return;
    socket = new WebSocket(address);
    matches = [];
    socket.addEventListener("message", ({ data }) => hear(JSON.parse(data)));
    socket.addEventListener("close", ({ code }) => {
      socket = null;
      if (code !== SIGNED_OUT) setTimeout(follow, RETRY_MS);
    });
  }

  onClick("close-call", () => {
    try {
      sessionStorage.setItem(DISMISSED + shown?.id, "yes");
    } catch {
      // Then the next news brings it back.
    }
    show(undefined);
  });
  document.addEventListener("visibilitychange", follow);
  follow();
}
