// The banner that tells of a challenge, of a match that is ready, and of a friend who waits.

import { byId, html, onClick } from "../../lib/dom.js";
import { shortName } from "../../pages/matches/text/events.js";

/** @typedef {{ id: string, who: string, text: string, way: string, address: string }} Call */
/** @typedef {{ kind: keyof typeof FRIENDS, match: string, name: string }} FriendNews */

const SIGNED_OUT = 4401;
const RETRY_MS = 10_000;
const DISMISSED = "dismissed:";

const FRIENDS = {
  joined: { text: " has joined your match.", way: "Play" },
  "rematch offered": { text: " wants a rematch.", way: "Answer" },
  "rematch accepted": { text: " has accepted the rematch.", way: "Play" },
};

let isListening = false;
/** @type {Call[]} */
let calls = [];
/** @type {Call | undefined} */
let shown;

/** @param {Call} call */
function isWanted({ id, address }) {
  if (address === location.pathname) return false;
  try {
    return !sessionStorage.getItem(DISMISSED + id);
  } catch {
    return true;
  }
}

/** Shows the first of these that has not been dismissed. @param {Call[]} waiting */
export function showCalls(waiting) {
  calls = waiting;
  const call = calls.find(isWanted);
  if (call?.id === shown?.id) return;
  shown = call;
  byId("call").classList.toggle("up", Boolean(call));
  if (!call) return byId("call-text").replaceChildren();
  const way = Object.assign(html("a", "", call.way), { href: call.address });
  byId("call-text").replaceChildren(html("bdi", "", call.who), call.text, " ", way);
}

/** @type {(news: FriendNews) => Call} */
export const friendsCall = ({ kind, match, name }) => ({
  id: `${kind}:${match}`,
  who: shortName(name),
  address: `/matches/${match}`,
  ...FRIENDS[kind],
});

function dismiss() {
  try {
    sessionStorage.setItem(DISMISSED + shown?.id, "yes");
  } catch {
    // Then the next news brings it back.
  }
  showCalls(calls.filter(({ id }) => id !== shown?.id));
}

if (document.getElementById("call")) onClick("close-call", dismiss);

/** Does nothing on a page without the banner, nor on the club's, which have a socket already. */
export function listenForCalls() {
  const after = document.getElementById("call")?.dataset.newest;
  if (after === undefined || isListening) return;
  isListening = true;
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  const address = `${scheme}://${location.host}/api/club/socket?after=${after}`;
  /** @type {WebSocket | null} */
  let socket = null;
  /** The server names a match once on each socket. @type {Call[]} */
  let matches = [];

  /** @param {{ match: string | null, challenges: { id: string, name: string }[], friends: FriendNews[] }} news */
  function hear({ match, challenges, friends }) {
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
    showCalls([...matches, ...offers, ...friends.map(friendsCall)]);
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

  document.addEventListener("visibilitychange", follow);
  follow();
}
