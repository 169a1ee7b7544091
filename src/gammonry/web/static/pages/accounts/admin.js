// The administrator's page.

import { copy } from "../../lib/clipboard.js";
import { byId, html, onClick, onSubmit } from "../../lib/dom.js";
import { unlessBusy } from "../../lib/double-click.js";
import { gettext, ngettext, withElements } from "../../lib/messages.js";
import { request } from "../../lib/request.js";
import { confirmed, toast } from "../../parts/site/popups.js";

/** @import { OneTimeLink, UnfinishedPlay } from "../../lib/contract.js" */

const dialog = byId("link", HTMLDialogElement);
const address = byId("link-address", HTMLInputElement);
const invitation = byId("invite", HTMLFormElement);
const reload = () => location.reload();

/** @type {(title: string, days: string | undefined, link: OneTimeLink) => void} */
function showLink(title, days, { path }) {
  byId("link-title").textContent = title;
  byId("link-words").textContent = ngettext(
    "Send them this link. It works once, within %(num)s day, and cannot be shown again.",
    "Send them this link. It works once, within %(num)s days, and cannot be shown again.",
    Number(days),
  );
  address.value = location.origin + path;
  dialog.showModal();
  address.select();
}

/** @type {(isRated: boolean, hasClock: boolean) => string} */
function matchText(isRated, hasClock) {
  if (hasClock)
    return isRated
      ? gettext("A rated match against %(name)s, with a clock")
      : gettext("An unrated match against %(name)s, with a clock");
  return isRated
    ? gettext("A rated match against %(name)s")
    : gettext("An unrated match against %(name)s");
}

/** @type {(message: string, field: string, text: string) => HTMLElement} */
const item = (message, field, text) =>
  html("li", "", ...withElements(message, { [field]: html("bdi", "", text) }));

/**
 * Shows what the account has yet to play, and asks what becomes of it. Null if cancelled.
 * @type {(path: string, name: string) => Promise<object | null>}
 */
async function askToSuspend(path, name) {
  /** @type {UnfinishedPlay} */
  const { matches, tournaments } = await request("GET", `${path}/unfinished`);
  const question = gettext("Suspend %(name)s?", { name });
  if (matches.length + tournaments.length === 0) {
    const effect = gettext(
      "They are signed out at once, and cannot sign in. Nothing of theirs is deleted.",
    );
    return (await confirmed(question, effect, gettext("Suspend"))) ? {} : null;
  }
  byId("suspending-title").textContent = question;
  byId("at-stake").replaceChildren(
    ...matches.map(({ opponent, rated, has_clock }) =>
      item(matchText(rated, has_clock), "name", opponent),
    ),
    ...tournaments.map((title) => item(gettext("The tournament %(title)s"), "title", title)),
  );
  const asking = byId("suspending", HTMLDialogElement);
  const form = /** @type {HTMLFormElement} */ (asking.firstElementChild);
  form.reset();
  asking.returnValue = "";
  asking.showModal();
  await new Promise((resolve) => asking.addEventListener("close", resolve, { once: true }));
  return asking.returnValue ? Object.fromEntries(new FormData(form)) : null;
}

/** @type {(action: string, number: string, name: string) => Promise<void>} */
async function manage(action, number, name) {
  const path = `/api/admin/accounts/${number}`;
  if (action === "password") {
    const effect = gettext(
      "You get a link that sets a new one. They are told who made it, and when.",
    );
    const question = gettext("Reset the password of %(name)s?", { name });
    if (!(await confirmed(question, effect, gettext("Reset")))) return;
    const link = await request("POST", `${path}/password-link`);
    return showLink(
      gettext("A new password for %(name)s", { name }),
      byId("accounts").dataset.days,
      link,
    );
  }
  const choice = action === "suspend" ? await askToSuspend(path, name) : {};
  if (!choice) return;
  if (action === "appoint") {
    const effect = gettext(
      "They can then invite, reset passwords, suspend accounts and remove posts.",
    );
    const question = gettext("Make %(name)s an administrator?", { name });
    if (!(await confirmed(question, effect, gettext("Appoint")))) return;
  }
  const rights = ["suspend", "reinstate"].includes(action)
    ? { suspended: action === "suspend" }
    : { administrator: action === "appoint" };
  await request("PATCH", path, { ...rights, ...choice });
  reload();
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  const { withdraws } = target.dataset;
  const { number, name = "" } = target.closest("li")?.dataset ?? {};
  if (withdraws) request("DELETE", `/api/admin/invitations/${withdraws}`).then(reload, toast);
  else if (number) unlessBusy(target, () => manage(target.value, number, name)).catch(toast);
});

onSubmit(invitation, () => {
  unlessBusy(invitation, async () => {
    const fields = Object.fromEntries(new FormData(invitation));
    const link = await request("POST", "/api/admin/invitations", fields);
    showLink(gettext("An invitation"), invitation.dataset.days, link);
  }).catch(toast);
});

byId("admission").addEventListener("change", ({ target }) => {
  const open = target instanceof HTMLInputElement && target.value === "open";
  request("PUT", "/api/admin/sign-up", { open }).then(
    () => toast(open ? gettext("Anyone may join.") : gettext("Joining takes an invitation.")),
    toast,
  );
});

onClick("link-copy", async () => {
  if (await copy(address.value)) byId("link-copy").textContent = gettext("Copied");
});

dialog.addEventListener("close", reload);
