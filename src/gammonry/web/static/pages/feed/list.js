// The list comes drawn. The day's first visitor has the daily problem made.

import { byId } from "../../lib/dom.js";
import { request, send } from "../../lib/request.js";
import { tellTime } from "./times.js";

const tellTimes = () => document.querySelectorAll("time").forEach(tellTime);

async function redraw() {
  const text = await (await send("GET", location.href)).text();
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("posts");
  const focused = document.activeElement?.closest("#posts a")?.getAttribute("href");
  if (fresh) byId("posts").replaceWith(fresh);
  for (const link of fresh?.querySelectorAll("a") ?? []) {
    if (link.getAttribute("href") === focused) link.focus();
  }
  tellTimes();
}

tellTimes();
if ("lacksDaily" in byId("posts").dataset) {
  request("POST", "/api/feed/daily")
    .then(redraw)
    .catch((error) => document.getElementById("finding")?.replaceChildren(error.message));
}
