// What the two players say to each other.

import { byId, html, onClick, onSubmit, setText } from "../../../lib/dom.js";
import { gettext } from "../../../lib/messages.js";
import { shortName } from "../../../lib/names.js";
import { readStored, writeStored } from "../../../lib/storage.js";
import { plain } from "../playback/sides.js";

/** @import { Pair } from "../../../board/types.js" */
/** @import { ChatLine } from "../../../lib/contract.js" */

/**
 * @param {string} matchId
 * @param {(text: string) => boolean} send Returns whether it was sent.
 * @param {(text: string) => void} notice
 */
export function createChat(matchId, send, notice) {
  const [panel, list] = [byId("chat"), byId("chat-lines")];
  const box = byId("chat-text", HTMLInputElement);
  const key = `chat:${matchId}`;
  /** The number of the last line that this browser has shown. */
  let read = Number(readStored(key));
  let heard = 0;
  let unread = 0;
  /** The last line sent is kept until it comes back, so that a refusal does not lose it. */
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
    writeStored(key, String(read));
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
  onSubmit(byId("chat-form"), () => {
    if (!box.value.trim() || !send(box.value)) return;
    unconfirmed = box.value;
    box.value = "";
  });

  return {
    showSheet,
    /** Skips lines already shown, since each new socket sends them all again. @type {(lines: ChatLine[], names: Pair<string>) => void} */
    add(lines, names) {
      for (const { number, by, text } of lines.filter(({ number }) => number > heard)) {
        const [name, words] = [shortName(names[by]), plain(text)];
        list.append(html("p", by, html("bdi", "", name), " ", html("span", "", words)));
        heard = number;
        if (by === "near") unconfirmed = "";
        if (by === "far" && number > read && !panel.offsetHeight) {
          setUnread(unread + 1);
          if (lines.length === 1) notice(gettext("%(name)s: “%(text)s”", { name, text: words }));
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
