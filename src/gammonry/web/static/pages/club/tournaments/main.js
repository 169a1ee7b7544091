// A tournament's pages for members: the desk, the draw and the log.

import { byId, onSubmit } from "../../../lib/dom.js";
import { unlessBusy } from "../../../lib/double-click.js";
import { gettext, locale } from "../../../lib/messages.js";
import { request } from "../../../lib/request.js";
import { toast } from "../../../parts/site/popups.js";
import { refresh } from "../news.js";
import { narrow } from "./find.js";
import { openMatch } from "./match.js";

const { api } = byId("match").dataset;

/** @param {string[]} keys */
async function start(keys) {
  try {
    for (const key of keys) await request("POST", `${api}/matches/${key}/start`, {});
  } finally {
    await refresh();
  }
}

async function checkDraw() {
  const { followsFromSecret } = await import("./lots.js");
  toast(
    followsFromSecret(await request("GET", `${api}/draw`))
      ? gettext("The secret fits the commitment, and the seeds follow from it.")
      : gettext("The draw does not follow from its record."),
  );
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  const { match, winner, starts } = button.dataset;
  if (match) unlessBusy(button, () => openMatch(match, winner)).catch(toast);
  if (starts) unlessBusy(button, () => start(starts.split(" "))).catch(toast);
  if (button.id === "check-draw") checkDraw().catch(toast);
});

for (const form of document.forms) {
  const [path, alert] = [form.dataset.post, form.querySelector("[role=alert]")];
  if (!path) continue;
  onSubmit(form, () => {
    const { division, ...fields } = Object.fromEntries(new FormData(form));
    alert?.replaceChildren();
    unlessBusy(form, async () => {
      await request("POST", path, division ? { ...fields, division: Number(division) } : fields);
      form.reset();
      form.closest("dialog")?.close();
      refresh().catch(toast); // The form may be wanted again before the page comes.
    }).catch((error) => alert?.replaceChildren(error.message));
  });
}

/** The server knows neither the reader's time zone nor what they are looking for. */
function adjust() {
  narrow();
  const format = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
  for (const time of document.querySelectorAll("time"))
    time.textContent = format.format(new Date(time.dateTime));
}

const redrawn = new MutationObserver(adjust);
for (const part of document.querySelectorAll("[data-live]"))
  redrawn.observe(part, { childList: true });
adjust();
