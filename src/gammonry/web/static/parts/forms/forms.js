// Sends the forms about accounts as JSON, and shows what comes of them.

import { byId, onSubmit } from "../../lib/dom.js";
import { gettext } from "../../lib/messages.js";
import { request } from "../../lib/request.js";
import { confirmed, toast } from "../site/popups.js";

for (const form of document.forms) {
  const { method, next, done } = form.dataset;
  const button = form.querySelector(".primary");
  const alert = form.querySelector("[role=alert]");
  if (!method || !alert || !(button instanceof HTMLButtonElement)) continue;
  button.disabled = false;
  onSubmit(form, async () => {
    button.disabled = true;
    alert.replaceChildren();
    try {
      await request(method, form.action, Object.fromEntries(new FormData(form)));
      // A redirect to the sign-in page keeps the fragment, such as a move's number, in our address.
      if (next) return location.replace(next + location.hash);
      form.reset();
      toast(done);
    } catch (error) {
      alert.textContent = error instanceof Error ? error.message : String(error);
    }
    button.disabled = false;
  });
}

for (const button of document.querySelectorAll("[data-reveals]")) {
  const field = byId(button.getAttribute("data-reveals") ?? "", HTMLInputElement);
  button.addEventListener("click", () => {
    const isHidden = field.type === "password";
    field.type = isHidden ? "text" : "password";
    button.textContent = isHidden ? gettext("Hide") : gettext("Show");
  });
}

const signOut = document.getElementById("sign-out");
signOut?.addEventListener("click", async () => {
  const loss = gettext("A guest has no password, so you could not get back to your matches.");
  if (
    "guest" in signOut.dataset &&
    !(await confirmed(gettext("Sign out?"), loss, gettext("Sign out")))
  )
    return;
  request("POST", "/api/sign-out").then(() => location.assign("/"), toast);
});
