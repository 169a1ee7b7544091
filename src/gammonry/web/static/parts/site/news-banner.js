// The banner that announces a challenge, a match that is ready, or a friend who is waiting.

import { byId, html, onClick } from "../../lib/dom.js";
import { gettext, withElements } from "../../lib/messages.js";
import { shortName } from "../../lib/names.js";
import { connect } from "../../lib/socket.js";
import { readStored, writeStored } from "../../lib/storage.js";

/** @import { ClubNews, FriendNews } from "../../lib/contract.js" */
/**
 * @typedef {object} News
 * @property {string} id
 * @property {string} message Translated, with the field `name` still open.
 * @property {string} name
 * @property {string} action The link's text.
 * @property {string} address
 */

const RETRY_MS = 10_000;
const DISMISSED = "dismissed:";

const [PLAY, ANSWER] = [gettext("Play"), gettext("Answer")];
const FROM_FRIENDS = {
  joined: { message: gettext("%(name)s has joined your match."), action: PLAY },
  "rematch offered": { message: gettext("%(name)s wants a rematch."), action: ANSWER },
  "rematch accepted": { message: gettext("%(name)s has accepted the rematch."), action: PLAY },
};

let isListening = false;
/** @type {News[]} */
let waiting = [];
/** @type {News | undefined} */
let shown;

/** @param {News} news */
const isWanted = ({ id, address }) =>
  address !== location.pathname && !readStored(DISMISSED + id, "sessionStorage");

/** Shows the first of these that has not been dismissed. @param {News[]} items */
export function showNews(items) {
  waiting = items;
  const news = waiting.find(isWanted);
  if (news?.id === shown?.id) return;
  shown = news;
  byId("news-banner").classList.toggle("up", Boolean(news));
  if (!news) return byId("news-text").replaceChildren();
  const name = html("bdi", "", shortName(news.name));
  const link = Object.assign(html("a", "", news.action), { href: news.address });
  byId("news-text").replaceChildren(...withElements(news.message, { name }), " ", link);
}

/** @type {(news: FriendNews) => News} */
export const newsOfFriend = ({ kind, match, name }) => ({
  id: `${kind}:${match}`,
  name,
  address: `/matches/${match}`,
  ...FROM_FRIENDS[kind],
});

function dismiss() {
  writeStored(DISMISSED + shown?.id, "yes", "sessionStorage");
  showNews(waiting.filter(({ id }) => id !== shown?.id));
}

if (document.getElementById("news-banner")) onClick("close-news", dismiss);

/** Does nothing on a page without the banner, nor on the club's, which have a socket already. */
export function listenForNews() {
  const after = document.getElementById("news-banner")?.dataset.newest;
  if (after === undefined || isListening) return;
  isListening = true;
  /** @type {ReturnType<typeof connect> | undefined} */
  let socket;
  /** The server names a match only once on each socket. @type {News[]} */
  let matches = [];

  /** @param {ClubNews} news */
  function onMessage({ match, challenges, friends }) {
    if (match) {
      const message = gettext("Your club match is ready.");
      matches = [{ id: match, name: "", message, action: PLAY, address: `/matches/${match}` }];
    }
    const message = gettext("%(name)s challenges you.");
    const offers = challenges.map((each) => ({
      ...each,
      message,
      action: ANSWER,
      address: "/club",
    }));
    showNews([...matches, ...offers, ...friends.map(newsOfFriend)]);
  }

  function onLost() {
    matches = [];
  }

  /** Only a page in view listens, since a person may have only so many sockets. */
  function followVisibility() {
    socket?.close();
    onLost();
    if (document.hidden) return;
    const path = () => `/api/club/socket?after=${after}`;
    socket = connect({ path, retryMs: RETRY_MS, onMessage, onLost, onSignedOut() {} });
  }

  document.addEventListener("visibilitychange", followVisibility);
  followVisibility();
}
