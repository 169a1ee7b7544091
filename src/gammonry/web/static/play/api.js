// The page's few HTTP requests. A failure is an Error whose message is fit to show.

import { capitalised } from "./words.js";

/** @import { EngineStatus, Reading, Settings, Setup, Unfinished } from "../protocol.js" */

/** @type {(method: string, path: string, body?: object) => Promise<any>} */
async function request(method, path, body) {
  const headers = { "Content-Type": "application/json" };
  // A setting is saved even if the page is being left.
  const options = { method, headers, body: JSON.stringify(body), keepalive: method === "PATCH" };
  const response = await fetch(path, options).catch(() => {
    throw new Error("The server cannot be reached. Is gammonry still running?");
  });
  const answer = await response.json().catch(() => ({}));
  if (response.ok) return answer;
  const { detail } = answer;
  throw new Error(
    detail && typeof detail === "string"
      ? capitalised(detail)
      : `The server answered ${response.status}.`,
  );
}

/** @param {string} id */
const matchPath = (id) => `/api/matches/${encodeURIComponent(id)}`;

/** @type {(setup: Setup) => Promise<{ id: string }>} */
export const createMatch = (setup) => request("POST", "/api/matches", setup);

/** @type {() => Promise<Unfinished[]>} */
export const unfinishedMatches = () => request("GET", "/api/matches");

/** @type {(id: string) => Promise<void>} */
export const discardMatch = (id) => request("DELETE", matchPath(id));

/** @type {(id: string, seq: number, text: string) => Promise<Reading>} */
export const readNotation = (id, seq, text) =>
  request("POST", `${matchPath(id)}/notation`, { seq, text });

/** @type {(change: Partial<Settings>) => Promise<Settings>} */
export const saveSettings = (change) => request("PATCH", "/api/settings", change);

/** @type {() => Promise<{ status: EngineStatus, reason: string | null }>} */
export const engineStatus = () => request("GET", "/api/engine");
