// Shows the notice of a password reset. Each browser dismisses it for itself, so that whoever made
// the reset cannot dismiss it for the member.

import { byId, onClick } from "../../lib/dom.js";
import { readStored, writeStored } from "../../lib/storage.js";

const banner = byId("password-reset");
const key = `password-reset:${banner.dataset.at}`;

banner.hidden = Boolean(readStored(key));

onClick("close-password-reset", () => {
  banner.hidden = true;
  writeStored(key, "dismissed");
});
