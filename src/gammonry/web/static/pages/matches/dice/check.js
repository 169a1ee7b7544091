// Checks a match's dice against their seeds, trusting nothing but what this browser kept.
// `gammonry verify` makes the same check, and docs/dice.md describes both.
// The browser's own hashes will not do: a page that came over plain HTTP has no `crypto.subtle`.

import { hmac } from "/static/vendor/noble-hashes/hmac.js";
import { sha256 } from "/static/vendor/noble-hashes/sha2.js";
import { bytesToHex } from "/static/vendor/noble-hashes/utils.js";
import { gettext } from "../../../lib/messages.js";

/** @import { DiceRecord } from "../../../lib/contract.js" */
/** @import { Kept } from "./seeds.js" */

/** Higher bytes would favour 1 to 4. */
const FAIR_BYTES = 252;

/** Text that is not hexadecimal must fail the check, not throw. @param {string} text */
const bytesOf = (text) => Uint8Array.from(text.match(/../g) ?? [], (pair) => Number(`0x${pair}`));

/** @type {(key: Uint8Array, throwName: string, opening: boolean) => string} */
function drawn(key, throwName, opening) {
  /** @type {number[]} */
  const dice = [];
  for (let block = 0; ; block += 1) {
    const message = new TextEncoder().encode(`${throwName}:${block}`);
    for (const byte of hmac(sha256, key, message)) {
      if (byte >= FAIR_BYTES || dice.push(1 + (byte % 6)) < 2) continue;
      if (!opening) return dice.sort((a, b) => b - a).join("");
      if (dice[0] !== dice[1]) return dice.join("");
      dice.length = 0;
    }
  }
}

/**
 * How many throws were checked, or the first thing that is not as promised.
 * @param {DiceRecord} record The match must be over.
 * @param {Kept | null} kept
 * @returns {{ throws: number } | { fault: string }}
 */
export function checkDice({ commitment, seeds, secret, throws }, kept) {
  const key = bytesOf(secret ?? "");
  if (bytesToHex(sha256(key)) !== (kept?.commitment ?? commitment))
    return { fault: gettext("The server’s seed is not the one that it committed to.") };
  if (kept?.seed && !Object.values(seeds).includes(kept.seed))
    return { fault: gettext("Your seed is not among those that the dice were made from.") };

  const both = `${seeds.white ?? ""}:${seeds.black ?? ""}`;
  /** @type {Map<number, string>} */
  const recorded = new Map();
  /** @type {{ seq: number, dice: string }[]} */
  let standing = [];
  /** @type {string[]} */
  let due = [];
  let [fresh, gameBegins] = [0, 0];
  for (const each of throws) {
    if (each.kind === "undo") {
      const undone = standing.slice(gameBegins).filter(({ seq }) => seq > each.back_to);
      due = [...undone.map(({ dice }) => dice), ...due];
      standing = standing.filter((thrown) => !undone.includes(thrown));
      continue;
    }
    const opening = each.kind === "opening";
    if (opening) [due, gameBegins] = [[], standing.length];
    const expected = due.shift() ?? drawn(key, `${both}:${fresh++}`, opening);
    recorded.set(each.seq, each.dice);
    if (each.dice !== expected)
      return {
        fault: gettext("Throw %(number)s was %(dice)s, but should have been %(expected)s.", {
          number: recorded.size,
          dice: each.dice,
          expected,
        }),
      };
    standing.push(each);
  }

  const isAsShown =
    !kept ||
    (Object.entries(kept.seen).every(([seq, dice]) => recorded.get(Number(seq)) === dice) &&
      standing.every(({ seq }) => seq in kept.seen));
  return isAsShown
    ? { throws: recorded.size }
    : { fault: gettext("The record’s throws are not those that this browser was shown.") };
}
