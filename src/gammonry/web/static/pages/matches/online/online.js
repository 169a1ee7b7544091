// What a match between people adds to the page: clocks, company, chat, claim, rating and rematch.

import { SIDES } from "../../../board/position.js";
import { byId, onClick, setText } from "../../../lib/dom.js";
import { listenForCalls } from "../../../parts/site/news-banner.js";
import { newRating, personalLink, watchLink } from "../api.js";
import { shortName } from "../text/events.js";
import { createChat } from "./chat.js";
import { createClocks } from "./clocks.js";
import { bindLinkDialog } from "./sharing.js";

/** @import { ChatLine, ClientMessage, Duel, MatchState } from "../../../lib/protocol.js" */
/** @import { Status } from "../display/status.js" */

/** A result is counted just after its match ends. In milliseconds. */
const RATING_WAITS = [0, 250, 500, 1000, 2000, 4000];

/** @type {(id: string, line: HTMLElement) => Promise<void>} */
async function showRating(id, line) {
  for (const wait of RATING_WAITS) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    const rating = await newRating(id).catch(() => null);
    if (!rating) continue;
    const change = `${rating.change < 0 ? "−" : "+"}${Math.abs(rating.change).toFixed(1)}`;
    setText(line, `Your rating is ${Math.round(rating.points)} (${change})`);
    line.hidden = false;
    return;
  }
}

/** What the opponent has done that waits for an answer, or else nothing. @type {(duel: Duel, state: MatchState) => string} */
function newsOf({ connected, awaited, rematch, rematch_by }, { seq, names, watching }) {
  const far = shortName(names.far);
  if (watching) return "";
  if (rematch_by === "far" && !rematch) return `${far} wants a rematch`;
  return seq === 0 && connected.far && awaited !== "far" ? `${far} has joined` : "";
}

/** @type {(id: string, send: (message: ClientMessage) => boolean, status: Status, chime: () => void) => DuelPart} */
export function createDuel(id, send, status, chime) {
  const clocks = createClocks();
  const chat = createChat(id, (text) => send({ type: "say", text }), status.notice);
  const title = document.title;
  /** @type {Duel | undefined} */
  let known;
  let claimTimer = 0;
  let lastNews = "";
  const ratingLine = document.getElementById("new-rating");
  let ratingIsAsked = false;

  /** @type {(duel: Duel, state: MatchState) => void} */
  function drawCompany({ connected, spectators }, { watching }) {
    for (const side of SIDES) {
      const mark = byId(`${side}-presence`);
      mark.hidden = side === "near" && !watching;
      mark.classList.toggle("here", connected[side]);
      mark.title = mark.ariaLabel = connected[side] ? "Connected" : "Not connected";
    }
    setText(byId("spectators"), spectators ? `${spectators} watching` : "");
  }

  /** @type {(duel: Duel, state: MatchState) => void} */
  function offerClaim({ awaited, claim_in }, { names, watching }) {
    const card = byId("claiming");
    clearTimeout(claimTimer);
    card.hidden = true;
    if (watching || awaited !== "far" || claim_in === null) return;
    setText(byId("claiming-title"), `${shortName(names.far)} has not played in time`);
    claimTimer = setTimeout(() => card.removeAttribute("hidden"), 1000 * claim_in);
  }

  /** @type {(duel: Duel, state: MatchState) => void} */
  function offerRematch({ rematch, rematch_by }, { names, watching }) {
    const button = byId("rematch", HTMLButtonElement);
    const nobody = ratingLine ? "Unrated rematch" : "Rematch";
    const asked = { near: "Rematch offered", far: "Accept the rematch", nobody };
    setText(button, rematch ? "To the rematch" : asked[rematch_by ?? "nobody"]);
    button.disabled = !rematch && rematch_by === "near";
    button.hidden = watching;
    const offer = byId("rematch-offer");
    offer.hidden = watching || rematch !== null || rematch_by !== "far";
    setText(offer, `${shortName(names.far)} wants ${ratingLine ? "an unrated" : "a"} rematch.`);
    if (!known || watching) return;
    if (rematch && !known.rematch) location.assign(`/matches/${rematch}`);
    else if (!rematch && rematch_by === "far" && !known.rematch_by)
      status.notice(offer.textContent);
  }

  onClick("claim", () => send({ type: "claim" }));
  bindLinkDialog("other-device", "device", () => personalLink(id), status.notice);
  bindLinkDialog("link-to-watch", "watch", () => watchLink(id), status.notice);

  return {
    show(duel, state) {
      clocks.set(duel);
      drawCompany(duel, state);
      offerClaim(duel, state);
      offerRematch(duel, state);
      // Not before, lest it cover a running clock.
      if (state.watching || state.waiting.for === "nothing") listenForCalls();
      if (ratingLine && !ratingIsAsked && state.waiting.for === "nothing" && !state.watching) {
        ratingIsAsked = true;
        showRating(id, ratingLine);
      }
      if (duel.stalled) status.say("connection", "The database is away. The clocks are stopped");
      else status.say("connection", "");
      const news = newsOf(duel, state);
      if (news && news !== lastNews) chime();
      lastNews = news;
      const lead = news || (duel.awaited === "near" && !state.watching ? "Your turn" : "");
      document.title = lead ? `${lead} · ${title}` : title;
      known = duel;
    },
    hear: (lines, { names }) => chat.add(lines, names),
    refused: chat.restore,
    dismiss: () => chat.showSheet(false),
    rematch() {
      if (known?.rematch) location.assign(`/matches/${known.rematch}`);
      else send({ type: "rematch" });
    },
  };
}

/**
 * @typedef {object} DuelPart
 * @property {(duel: Duel, state: MatchState) => void} show
 * @property {(lines: ChatLine[], state: MatchState) => void} hear
 * @property {() => void} refused
 * @property {() => void} dismiss
 * @property {() => void} rematch
 */
