// Saying which imported names are one's own.

import { onSubmit } from "../../lib/dom.js";
import { request } from "../../lib/request.js";
import { toast } from "../../parts/site/popups.js";

const form = document.querySelector("form#names");

if (form instanceof HTMLFormElement) {
  onSubmit(form, () => {
    const fields = new FormData(form);
    const other = String(fields.get("other")).trim();
    const names = [...fields.getAll("name"), ...(other ? [other] : [])];
    // Without the fragment, the page begins again at its top.
    const reload = () => location.replace(location.pathname + location.search);
    request("PUT", "/api/names", { names }).then(reload, toast);
  });
}
