// The administrator's page.

import { copy } from "../play/clipboard.js";
import { byId, onClick } from "../play/dom.js";
import { unlessBusy } from "../site/presses.js";
import { request } from "../site/request.js";
import { confirmed, toast } from "../site/tell.js";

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

/** @type {(action: string, number: string, name: string) => Promise<void>} */
async function manage(action, number, name) {
  const path = `/api/admin/accounts/${number}`;
  if (action === "password") {
    const link = await request("POST", `${path}/password-link`);
    return showLink(`A new password for ${name}`, byId("accounts").dataset.days, link);
  }
  if (action === "suspend") {
    const effect = "They are signed out at once, and cannot sign in. Nothing of theirs is deleted.";
    if (!(await confirmed(`Suspend ${name}?`, effect, "Suspend"))) return;
  }
  if (action === "appoint") {
    const effect = "They can then invite, reset passwords, suspend accounts and remove posts.";
    if (!(await confirmed(`Make ${name} an administrator?`, effect, "Appoint"))) return;
  }
  const rights = ["suspend", "reinstate"].includes(action)
    ? { suspended: action === "suspend" }
    : { administrator: action === "appoint" };
  await request("PATCH", path, rights);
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
