// The page's few HTTP requests. A failure is an Error whose message is fit to show.

/** @import { EngineStatus, Settings, Terms } from "../protocol.js" */

/** @type {(method: string, path: string, body?: object) => Promise<any>} */
async function request(method, path, body) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(path, { method, headers, body: JSON.stringify(body) }).catch(() => {
    throw new Error("The server cannot be reached. Is gammonry still running?");
  });
  const answer = await response.json().catch(() => ({}));
  if (response.ok) return answer;
  throw new Error(
    typeof answer.detail === "string" ? answer.detail : `The server answered ${response.status}.`,
  );
}

/** @type {(terms: Partial<Terms>) => Promise<{ id: string }>} */
export const createMatch = (terms) => request("POST", "/api/matches", terms);

/** @type {(change: Partial<Settings>) => Promise<Settings>} */
export const saveSettings = (change) => request("PATCH", "/api/settings", change);

/** @type {() => Promise<{ status: EngineStatus, reason: string | null }>} */
export const engineStatus = () => request("GET", "/api/engine");
