// The dialogs that show a link to this match, with its QR code.

import { copy } from "../../../lib/clipboard.js";
import { byId, onClick, setText } from "../../../lib/dom.js";
import { gettext } from "../../../lib/messages.js";
import { request } from "../../../lib/request.js";
import { openDialog } from "../dialogs/dialogs.js";

/** @import { SharedLink } from "../../../lib/contract.js" */

/**
 * @param {string} button The ID of what opens the dialog.
 * @param {string} dialog
 * @param {string} path It is posted to only once, because a new link may end the last.
 * @param {(reason: string) => void} onFault
 */
export function bindLinkDialog(button, dialog, path, onFault) {
  const address = byId(`${dialog}-link`, HTMLInputElement);
  /** @type {Promise<SharedLink> | null} */
  let link = null;

  onClick(button, async () => {
    try {
      link ??= request("POST", path);
      const { url, qr, is_local } = await link;
      byId(`${dialog}-qr`, HTMLImageElement).src = qr;
      byId(`${dialog}-is-local`).hidden = !is_local;
      address.value = url;
      openDialog(dialog);
    } catch (error) {
      link = null;
      onFault(/** @type {Error} */ (error).message);
    }
  });
  onClick(`copy-${dialog}-link`, async () => {
    if (await copy(address.value)) setText(byId(`copy-${dialog}-link`), gettext("Copied"));
  });
}
