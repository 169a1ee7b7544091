// The page's few HTTP requests. A failure is an Error whose message is fit to show.

import { request } from "../../lib/request.js";

/** @import { DiceRecord, EngineStatus, FromPosition, Reading, Settings, Setup, Unfinished } from "../../lib/protocol.js" */
/** @import { Link } from "./online/sharing.js" */

/** @param {string} id */
const matchPath = (id) => `/api/matches/${encodeURIComponent(id)}`;

/** @type {(setup: Setup | FromPosition) => Promise<{ id: string }>} */
export const createMatch = (setup) => request("POST", "/api/matches", setup);

/** @type {() => Promise<Unfinished[]>} */
export const unfinishedMatches = () => request("GET", "/api/matches");

/** @type {(id: string) => Promise<void>} */
export const discardMatch = (id) => request("DELETE", matchPath(id));

/** @type {(id: string, seq: number, text: string) => Promise<Reading>} */
export const readNotation = (id, seq, text) =>
  request("POST", `${matchPath(id)}/notation`, { seq, text });

/** @type {(id: string) => Promise<DiceRecord | null>} */
export const diceRecord = (id) => request("GET", `${matchPath(id)}/dice`);

/** @type {(id: string, seed: string) => Promise<void>} */
export const addSeed = (id, seed) => request("PUT", `${matchPath(id)}/dice/seed`, { seed });

/** @type {(id: string) => Promise<Link>} */
export const personalLink = (id) => request("POST", `${matchPath(id)}/personal-link`);

/** @type {(id: string) => Promise<Link>} */
export const watchLink = (id) => request("POST", `${matchPath(id)}/watch-link`);

/** A spectator who came by a link may have no other right to the match. @type {(id: string, watchToken: string | null) => string} */
export const socketPath = (id, watchToken) =>
  `${watchToken ? `/api/watch-links/${watchToken}` : matchPath(id)}/socket`;

/** @type {(id: string) => Promise<{ points: number, change: number } | null>} */
export const newRating = (id) =>
  request("GET", `/api/club/matches/${encodeURIComponent(id)}/rating`);

/** @type {(change: Partial<Settings>) => Promise<Settings>} */
export const saveSettings = (change) => request("PATCH", "/api/settings", change);

/** @type {() => Promise<{ status: EngineStatus, reason: string | null }>} */
export const engineStatus = () => request("GET", "/api/engine");
