// The panel's row about a position's rollout: finds it, follows it, and changes it.

import { html, plainButton, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/messages.js";
import { request, stream } from "../../lib/request.js";
import { askToDelete, askToExtend } from "./rollout-dialogs.js";

/** @import { RolloutView } from "../../lib/contract.js" */
/** @import { Subject } from "./types.js" */

/** @param {RolloutView | null} rollout */
export const isUnderWay = (rollout) => rollout?.state === "waiting" || rollout?.state === "running";

/**
 * @param {object} panel
 * @param {(rollout: RolloutView | null) => void} panel.onNews Called for each state of it.
 * @param {() => void} panel.onChange The user has changed it, or it has ended.
 * @param {() => void} panel.onAnother The user wants other plays or settings.
 * @param {(message: string) => void} panel.onError
 */
export function createRolloutRow({ onNews, onChange, onAnother, onError }) {
  /** @type {Subject | null} */
  let subject = null;
  /** @type {RolloutView | null} */
  let rollout = null;
  let following = new AbortController();

  /** @type {(text: string, work: (rollout: RolloutView) => Promise<unknown>) => HTMLButtonElement} */
  const button = (text, work) =>
    plainButton("", text, async () => {
      if (!rollout) return;
      await work(rollout).catch(({ message }) => onError(message));
      await find(subject);
      onChange();
    });
  /** @type {(number: number, action: string) => Promise<unknown>} */
  const command = (number, action) => request("PATCH", `/api/rollouts/${number}`, { action });

  // One button changes its word, so that it keeps the focus.
  const next = button("", ({ number, state, trials }) => {
    if (state === "done") return askToExtend(number, trials);
    return command(number, isUnderWay(rollout) ? "pause" : "resume");
  });
  const end = button("", ({ number, state }) =>
    state === "done" ? askToDelete(number) : command(number, "cancel"),
  );
  const another = plainButton("", gettext("Change…"), onAnother);
  another.title = gettext("Roll out other plays, or with other settings");
  const [status, settings] = [html("span", "status"), html("span", "settings")];
  const note = html("span", "restart");
  const bar = Object.assign(html("progress", ""), { ariaLabel: gettext("Trials made") });
  const element = html("div", "rollout-row", status, note, settings, bar, another, next, end);
  element.hidden = true;

  /** @param {RolloutView | null} news */
  function show(news) {
    rollout = news;
    element.hidden = !news;
    if (!news) return;
    const isDone = news.state === "done";
    const toGoOn = isUnderWay(news) ? gettext("Pause") : gettext("Resume");
    setText(status, news.status);
    setText(settings, news.settings);
    setText(note, news.note);
    note.hidden = !news.note;
    setText(next, isDone ? gettext("Extend") : toGoOn);
    setText(end, isDone ? gettext("Delete") : gettext("Cancel"));
    Object.assign(bar, { hidden: isDone, value: news.trials / news.goal });
    another.hidden = settings.hidden = !isDone;
  }

  /** @param {RolloutView | null} news */
  function tell(news) {
    show(news);
    onNews(news);
  }

  /** @type {(about: Subject | null) => AbortSignal} */
  function turnTo(about) {
    following.abort();
    following = new AbortController();
    if (about?.id !== subject?.id) show(null);
    subject = about;
    return following.signal;
  }

  /** @type {(about: Subject, found: RolloutView | null) => Promise<void>} */
  async function follow(about, found) {
    const signal = turnTo(about);
    tell(found);
    if (!found || !isUnderWay(found)) return;
    const { id, played } = about;
    try {
      await stream(`/api/rollouts/${found.number}/progress`, { id, played }, tell, signal);
      // It was removed in another window.
      if (isUnderWay(rollout)) await find(about);
      onChange();
    } catch (error) {
      if (!signal.aborted) onError(/** @type {Error} */ (error).message);
    }
  }

  /** Settles once it is known whether there is a rollout. @param {Subject | null} about */
  async function find(about) {
    const signal = turnTo(about);
    if (!about) return;
    const { id, played } = about;
    const path = `/api/rollouts/position?${new URLSearchParams(played ? { id, played } : { id })}`;
    // A search is shown all the same, and tells of a server that is down.
    const found = await request("GET", path).catch(() => null);
    if (found && !signal.aborted) follow(about, found.rollout);
  }

  return { element, find, follow, turnTo, current: () => rollout };
}
