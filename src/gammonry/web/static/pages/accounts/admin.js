// The administrator's page.

import { copy } from "../../lib/clipboard.js";
import { byId, html, onClick } from "../../lib/dom.js";
import { unlessBusy } from "../../lib/double-click.js";
import { request } from "../../lib/request.js";
import { confirmed, toast } from "../../parts/site/popups.js";

const dialog = byId("link", HTMLDialogElement);
const address = byId("link-address", HTMLInputElement);
const invitation = byId("invite", HTMLFormElement);
const reload = () => location.reload();

/** @type {(title: string, days: string | undefined, link: {path: string}) => void} */
function showLink(title, days, { path }) {
  byId("link-title").textContent = title;
  byId("link-words").textContent =
    `Send them this link. It works once, within ${days} days, and cannot be shown again.`;
  address.value = location.origin + path;
  dialog.showModal();
  address.select();
}

/**
 * Tells what the account has yet to play, and asks what becomes of it. Null if cancelled.
 * @type {(path: string, name: string) => Promise<object | null>}
 */
async function askToSuspend(path, name) {
  /** @type {{ matches: { opponent: string, rated: boolean, has_clock: boolean }[], tournaments: string[] }} */
  const { matches, tournaments } = await request("GET", `${path}/unfinished`);
  if (matches.length + tournaments.length === 0) {
    const effect = "They are signed out at once, and cannot sign in. Nothing of theirs is deleted.";
    return (await confirmed(`Suspend ${name}?`, effect, "Suspend")) ? {} : null;
  }
  byId("suspending-title").textContent = `Suspend ${name}?`;
  byId("at-stake").replaceChildren(
    ...matches.map(({ opponent, rated, has_clock }) => {
      const kind = rated ? "A rated match against " : "An unrated match against ";
      return html("li", "", kind, html("bdi", "", opponent), has_clock ? ", with a clock" : "");
    }),
    ...tournaments.map((title) => html("li", "", "The tournament ", html("bdi", "", title))),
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
    const effect = "You get a link that sets a new one. They are told who made it, and when.";
    if (!(await confirmed(`Reset the password of ${name}?`, effect, "Reset"))) return;
    const link = await request("POST", `${path}/password-link`);
    return showLink(`A new password for ${name}`, byId("accounts").dataset.days, link);
  }
  const choice = action === "suspend" ? await askToSuspend(path, name) : {};
  if (!choice) return;
  if (action === "appoint") {
    const effect = "They can then invite, reset passwords, suspend accounts and remove posts.";
    if (!(await confirmed(`Make ${name} an administrator?`, effect, "Appoint"))) return;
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

invitation.addEventListener("submit", (event) => {
  event.preventDefault();
  unlessBusy(invitation, async () => {
    const fields = Object.fromEntries(new FormData(invitation));
    const link = await request("POST", "/api/admin/invitations", fields);
    showLink("An invitation", invitation.dataset.days, link);
  }).catch(toast);
});

byId("admission").addEventListener("change", ({ target }) => {
  const open = target instanceof HTMLInputElement && target.value === "open";
  request("PUT", "/api/admin/sign-up", { open }).then(
    () => toast(open ? "Anyone may join." : "Joining takes an invitation."),
    toast,
  );
});

onClick("link-copy", async () => {
  if (await copy(address.value)) byId("link-copy").textContent = "Copied";
});

dialog.addEventListener("close", reload);
