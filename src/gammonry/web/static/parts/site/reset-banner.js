// Shows the notice of a password reset. Each browser dismisses it for itself, so that whoever made
// the reset cannot dismiss it for the member.

import { byId, onClick } from "../../lib/dom.js";

const banner = byId("password-reset");
const key = `password-reset:${banner.dataset.at}`;

try {
  banner.hidden = Boolean(localStorage.getItem(key));
} catch {
  banner.hidden = false;
}

onClick("close-password-reset", () => {
  banner.hidden = true;
  try {
    localStorage.setItem(key, "dismissed");
  } catch {
    // The next page then shows it again.
  }
});
