// What this browser keeps of each match's dice: the commitment, its own seed, and the throws shown.

import { request } from "../../../lib/request.js";
import { readStoredJson, writeStored } from "../../../lib/storage.js";

/** @import { DiceRecord, MatchEvent } from "../../../lib/contract.js" */
/**
 * @typedef {object} Kept
 * @property {string} commitment
 * @property {string | null} seed Null if this browser came too late to add one.
 * @property {boolean} settled The server has answered for the seed.
 * @property {Record<number, string>} seen Each throw as it was first shown, by its number.
 * @property {number} at
 */

const PREFIX = "dice:";
/** At a few kilobytes each, these stay well inside a browser's allowance. */
const MATCHES_KEPT = 500;

/** A copy in memory, in case the browser stores nothing. It is null for a match with nothing to keep. @type {Map<string, Kept | null>} */
const held = new Map();

/** @type {(id: string) => Kept | null} */
export const keptFor = (id) => readStoredJson(PREFIX + id) ?? held.get(id) ?? null;

/** @type {(id: string) => Promise<DiceRecord | null>} */
export const diceRecord = (id) => request("GET", `/api/matches/${id}/dice`);

/** @type {(id: string, kept: Kept) => void} */
function keep(id, kept) {
  held.set(id, kept);
  if (!writeStored(PREFIX + id, JSON.stringify(kept))) return;
  const ids = Object.keys(localStorage).flatMap((key) =>
    key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : [],
  );
  if (ids.length <= MATCHES_KEPT) return;
  const ages = new Map(ids.map((each) => [keptFor(each)?.at ?? 0, each]));
  writeStored(PREFIX + ages.get(Math.min(...ages.keys())), null);
}

function randomSeed() {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Keeps the server's commitment, and only then adds a seed. No throw may come before. @param {string} id */
export async function joinDice(id) {
  if (held.get(id) === null || keptFor(id)?.settled) return;
  const record = await diceRecord(id);
  // A commitment first seen with its secret would prove nothing.
  if (!record || (record.secret && !keptFor(id))) return void held.set(id, null);
  const fresh = record.sealed ? null : randomSeed();
  const { commitment } = record;
  const kept = keptFor(id) ?? { commitment, seed: fresh, settled: false, seen: {}, at: Date.now() };
  keep(id, kept);
  const seed = kept.seed && (await isAdded(id, kept.seed)) ? kept.seed : null;
  keep(id, { ...kept, seed, settled: true });
}

/** Sends the seed, and returns whether the server has it. Throws if a retry may help. @type {(id: string, seed: string) => Promise<boolean>} */
async function isAdded(id, seed) {
  try {
    await request("PUT", `/api/matches/${id}/dice/seed`, { seed });
    return true;
  } catch (error) {
    const record = await diceRecord(id);
    const added = Object.values(record?.seeds ?? {}).filter(Boolean);
    if (record && !record.sealed && added.length === 0) throw error;
    return added.includes(seed);
  }
}

/** The event's dice as a record writes them, or else nothing. @type {(event: MatchEvent) => string} */
function diceOf(event) {
  if (event.kind === "roll") return event.dice.toSorted((a, b) => b - a).join("");
  if (event.kind !== "opening") return "";
  const { near, far } = event.dice;
  return event.colours.near === "white" ? `${near}${far}` : `${far}${near}`;
}

/** Keeps the throws shown, so that the check is of those, whatever the record says later. @type {(id: string, events: MatchEvent[]) => void} */
export function noteThrows(id, events) {
  const throws = events.filter(diceOf);
  const kept = throws.length > 0 && keptFor(id);
  if (!kept) return;
  for (const event of throws) kept.seen[event.seq] ??= diceOf(event);
  keep(id, kept);
}
