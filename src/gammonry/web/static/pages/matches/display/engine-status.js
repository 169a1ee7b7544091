// Tells the player when the engine is not ready.

import { byId, setText } from "../../../lib/dom.js";
import { gettext } from "../../../lib/messages.js";
import { request } from "../../../lib/request.js";

/** @import { EngineReport, EngineStatus } from "../../../lib/contract.js" */

const POLL_MS = 1000;

/** @type {(status: EngineStatus, reason: string | null) => string} */
function engineText(status, reason) {
  if (status === "failed") {
    return reason
      ? gettext("The engine failed to start: %(reason)s", { reason })
      : gettext("The engine failed to start");
  }
  return status === "ready" ? "" : gettext("The engine is warming up…");
}

/**
 * Asks the server until the engine is up, since there is no socket before a match begins.
 * @param {EngineStatus} first
 * @param {() => void} onChange
 */
export function watchEngine(first, onChange) {
  const note = byId("engine");
  let text = engineText(first, null);

  /** @param {{ status: EngineStatus, reason: string | null }} news */
  function update({ status, reason }) {
    text = engineText(status, reason);
    note.dataset.status = status;
    setText(note, text);
    onChange();
  }

  async function poll() {
    /** @type {EngineReport | null} */
    const news = await request("GET", "/api/engine").catch(() => null);
    if (news) update(news);
    if (!news || news.status === "warming up") setTimeout(poll, POLL_MS);
  }

  setText(note, text);
  if (first !== "ready") poll();
  return { update, trouble: () => text };
}
