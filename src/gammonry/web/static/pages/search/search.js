// What the search page's form cannot do alone: saving, and the pattern's board.

import { byId, onClick, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/messages.js";
import { request } from "../../lib/request.js";
import { confirmed, toast } from "../../parts/site/popups.js";

const filters = byId("filters", HTMLFormElement);
const saving = document.getElementById("saving");
const forget = document.getElementById("forget");
const reload = () => location.reload();

saving?.addEventListener("submit", (event) => {
  if (event.submitter?.hasAttribute("formmethod")) return;
  event.preventDefault();
  const name = new FormData(byId("saving", HTMLFormElement)).get("title");
  request("POST", "/api/searches", { name, query: saving.dataset.query }).then(reload, (error) =>
    setText(byId("save-fault"), error.message),
  );
});

forget?.addEventListener("click", async () => {
  const name = forget.dataset.name ?? "";
  const question = gettext("Forget “%(name)s”?", { name });
  if (
    await confirmed(question, gettext("The decisions that it finds are kept."), gettext("Forget"))
  )
    request("DELETE", `/api/searches?${new URLSearchParams({ name })}`).then(reload, toast);
});

// The board's modules are many, and most searches do without them.
onClick("set-up", () => import("./pattern.js").then(({ setUp }) => setUp(filters), toast));
