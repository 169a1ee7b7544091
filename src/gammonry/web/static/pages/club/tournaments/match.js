// The dialog of one match. The server draws what it holds, and what a correction would change.

import { byId } from "../../../lib/dom.js";
import { pageLeft, unlessBusy } from "../../../lib/double-click.js";
import { gettext } from "../../../lib/messages.js";
import { request, send, stream } from "../../../lib/request.js";
import { toast } from "../../../parts/site/popups.js";
import { refresh } from "../news.js";
import { stopFinding } from "./find.js";

/** @import { ImportLine } from "../../../lib/contract.js" */

const dialog = byId("match", HTMLDialogElement);
let path = "";
/** The digits of the loser's score that have been typed. */
let digits = "";

/** @param {Response} response */
async function show(response) {
  const { body } = new DOMParser().parseFromString(await response.text(), "text/html");
  dialog.replaceChildren(...body.childNodes);
  digits = "";
  if (!dialog.open) dialog.showModal();
}

/** @type {(selector: string) => HTMLElement | null} */
const part = (selector) => dialog.querySelector(selector);

/** @type {(key: string, winner?: string) => Promise<void>} */
export async function openMatch(key, winner) {
  path = `${dialog.dataset.api}/matches/${key}`;
  await show(await send("GET", `${path}/dialog`));
  const chosen = part(`[name=winner][value="${winner}"]`);
  chosen?.click();
  part(chosen ? "#no-score" : "[name=winner]:checked")?.focus();
}

/** A failure is shown in the dialog, which stays open. @param {() => Promise<unknown>} work */
function attempt(work) {
  part("[role=alert]")?.replaceChildren();
  unlessBusy(dialog, work).catch((error) => part("[role=alert]")?.replaceChildren(error.message));
}

/** The page is not waited for, since the dialog may be wanted for the next match before it comes. */
function finish() {
  dialog.close();
  stopFinding();
  refresh().catch(toast);
}

/** @type {(form: HTMLFormElement, pressed: DOMStringMap) => Promise<void>} */
async function enter(form, { lost, walkover, unplayed, clears }) {
  const fields = new FormData(form);
  const hasWinner = (unplayed ?? clears) === undefined;
  if (hasWinner && !fields.has("winner")) throw new Error(gettext("Choose who won."));
  const result = {
    winner: hasWinner ? Number(fields.get("winner")) : null,
    score: lost ? [Number(fields.get("won")), Number(lost)] : null,
    walkover: walkover !== undefined,
  };
  if ("corrects" in form.dataset) {
    const proposal = { result: clears === undefined ? result : null, redraw: fields.has("redraw") };
    await show(await send("POST", `${path}/dialog`, proposal));
    return part("[data-closes]")?.focus();
  }
  const { is_final } = await request("POST", `${path}/result`, result);
  toast(is_final ? gettext("The result is saved.") : gettext("The result is reported."));
  finish();
}

/** @param {HTMLFormElement} form */
async function seat(form) {
  const table = Number(new FormData(form).get("table")) || null;
  await request("POST", `${path}/start`, { table });
  finish();
}

/** @param {File} file */
async function attach(file) {
  /** @type {ImportLine[]} */
  const lines = [];
  const query = new URLSearchParams({ name: file.name.slice(-250) });
  await stream(`/api/imports?${query}`, file, (line) => lines.push(line));
  const [line] = lines;
  if (lines.length !== 1) throw new Error(gettext("Choose a file that holds just this match."));
  if ("error" in line) throw new Error(line.error);
  await request("PUT", `${path}/attachment`, { match: line.id });
  toast(gettext("Attached: %(match)s", { match: line.title }));
  await show(await send("GET", `${path}/dialog`));
}

/** @param {object} details */
async function transcribe(details) {
  const { id } = await request("POST", "/api/transcriptions", details);
  await request("PUT", `${path}/attachment`, { transcription: id });
  location.assign(`/transcribe/${id}`);
  await pageLeft();
}

dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement)) return;
  attempt(() => (form.id === "table" ? seat(form) : enter(form, submitter?.dataset ?? {})));
});

dialog.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  const { details } = target.dataset;
  if (details) attempt(() => transcribe(JSON.parse(details)));
  if (target.id === "attach") part("#record")?.click();
});

dialog.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  const [file] = target.files ?? [];
  if (file) attempt(() => attach(file).finally(() => Object.assign(target, { value: "" })));
  if (target.name !== "won") return;
  for (const button of dialog.querySelectorAll("[data-lost]"))
    button.textContent = `${target.value}–${button.getAttribute("data-lost")}`;
});

// Typing the loser's points moves to that score, and Enter then presses it.
dialog.addEventListener("keydown", ({ key, target }) => {
  if (!/^\d$/.test(key) || (target instanceof HTMLInputElement && target.type === "number")) return;
  digits = part(`[data-lost="${digits + key}"]`) ? digits + key : key;
  part(`[data-lost="${digits}"]`)?.focus();
});
