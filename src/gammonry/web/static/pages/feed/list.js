// The list of posts, which the server draws. The day's first visitor asks for the daily problem.

import { byId } from "../../lib/dom.js";
import { refreshParts } from "../../lib/refresh.js";
import { request } from "../../lib/request.js";
import { writeTime } from "./times.js";

const writeTimes = () => document.querySelectorAll("time").forEach(writeTime);

writeTimes();
if ("lacksDaily" in byId("posts").dataset) {
  request("POST", "/api/feed/daily")
    .then(() => refreshParts("#posts"))
    .then(writeTimes)
    .catch((error) => document.getElementById("finding")?.replaceChildren(error.message));
}
