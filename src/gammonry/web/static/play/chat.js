// What the two players say to each other.

import { byId, html, onClick, setText } from "./dom.js";
import { plain } from "./sides.js";
import { shortName } from "./words.js";

/** @import { ChatLine, Pair } from "../protocol.js" */

/**
 * @param {(text: string) => boolean} send Says whether it went.
 * @param {(text: string) => void} notice
 */
export function createChat(send, notice) {
  const [panel, list] = [byId("chat"), byId("chat-lines")];
  const box = byId("chat-text", HTMLInputElement);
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

  /** On a small screen the chat is a sheet. @param {boolean} shown */
  function showSheet(shown) {
    if (panel.classList.contains("open") === shown) return;
    panel.classList.toggle("open", shown);
    byId("open-chat").ariaExpanded = String(shown);
    byId(shown ? "close-chat" : "open-chat").focus();
    setUnread(0);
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
        if (by === "far" && !panel.offsetHeight) {
          setUnread(unread + 1);
          if (lines.length === 1) notice(`${name}: “${words}”`);
        }
      }
      scrollToEnd();
    },
    restore() {
      box.value ||= unconfirmed;
      unconfirmed = "";
    },
  };
}
