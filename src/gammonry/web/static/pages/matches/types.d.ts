import type * as Contract from "../../lib/contract.js";

/** The server's state, with the last that the page has heard of an online match. */
export type MatchState = Contract.MatchState & { online?: Contract.OnlineState };
