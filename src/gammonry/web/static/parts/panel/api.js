// The requests about one position.

import { request, stream } from "../../lib/request.js";

/** @import { PositionView } from "../../lib/contract.js" */
/** @import { Ask } from "./types.js" */

/** @type {Ask} */
export const askServer = ({ id, played, rolloutPly }, depth, answer, signal) =>
  depth === "rollout"
    ? stream("/api/analysis/rollout", { id, played, ply: rolloutPly }, answer, signal)
    : stream("/api/analysis", { id, played, ply: depth }, answer, signal);

/** Reads an XGID or a GNU Backgammon ID. @type {(id: string) => Promise<PositionView>} */
export const readPosition = (id) => request("POST", "/api/position", { id });
