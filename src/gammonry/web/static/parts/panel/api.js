// The requests about one position.

import { askedDepth } from "../../lib/depths.js";
import { request, stream } from "../../lib/request.js";

/** @import { PositionView } from "../../lib/contract.js" */
/** @import { Ask } from "./types.js" */

/** @type {Ask} */
export const askServer = ({ id, played }, ply, answer, signal) =>
  stream("/api/analysis", { id, played, ply: askedDepth(ply) }, answer, signal);

/** Reads an XGID or a GNU Backgammon ID. @type {(id: string) => Promise<PositionView>} */
export const readPosition = (id) => request("POST", "/api/position", { id });
