// What the two players say to each other.

import { byId, html, onClick, setText } from "../../../lib/dom.js";
import { plain } from "../playback/sides.js";
import { shortName } from "../text/events.js";

/** @import { ChatLine, Pair } from "../../../lib/protocol.js" */

/** The number of the last line that this browser has shown. @param {string} key */
function recallRead(key) {
  try {
    return Number(localStorage.getItem(key));
  } catch {
    return 0;
  }
}

/**
 * @param {string} id The match's.
 * @param {(text: string) => boolean} send Says whether it went.
 * @param {(text: string) => void} notice
 */
export function createChat(id, send, notice) {
  const [panel, list] = [byId("chat"), byId("chat-lines")];
  const box = byId("chat-text", HTMLInputElement);
  const key = `chat:${id}`;
  let read = recallRead(key);
  let heard = 0;
  let unread = 0;
  /** Kept until it comes back, so that a refusal does not lose it. */
  let unconfirmed = "";

  const scrollToEnd = () => list.scrollTo({ top: list.scrollHeight });

  /** @param {number} count */
  function setUnread(count) {
    unread = count;
    setText(byId("unread"), count ? String(count) : "");
  }

  function markRead() {
    setUnread(0);
    if (heard <= read) return;
    read = heard;
    try {
      localStorage.setItem(key, String(read));
    } catch {
      // Then a reload counts the lines again.
    }
  }

  /** On a small screen the chat is a sheet. @param {boolean} shown */
  function showSheet(shown) {
    if (panel.classList.contains("open") === shown) return;
    panel.classList.toggle("open", shown);
    byId("open-chat").ariaExpanded = String(shown);
    byId(shown ? "close-chat" : "open-chat").focus();
    markRead();
  }

  new ResizeObserver(scrollToEnd).observe(list);
  onClick("open-chat", () => showSheet(true));
  onClick("close-chat", () => showSheet(false));
  byId("chat-form").addEventListener("submit", (event) => {
    event.preventDefault();
    if (!box.value.trim() || !send(box.value)) return;
    unconfirmed = box.value;
    box.value = "";
  });

  return {
    showSheet,
    /** Each new socket sends them all again. @type {(lines: ChatLine[], names: Pair<string>) => void} */
    add(lines, names) {
      for (const { number, by, text } of lines.filter(({ number }) => number > heard)) {
        const [name, words] = [shortName(names[by]), plain(text)];
        list.append(html("p", by, html("bdi", "", name), " ", html("span", "", words)));
        heard = number;
        if (by === "near") unconfirmed = "";
        if (by === "far" && number > read && !panel.offsetHeight) {
          setUnread(unread + 1);
          if (lines.length === 1) notice(`${name}: “${words}”`);
        }
      }
      if (panel.offsetHeight) markRead();
      scrollToEnd();
    },
    restore() {
      box.value ||= unconfirmed;
      unconfirmed = "";
    },
  };
}
