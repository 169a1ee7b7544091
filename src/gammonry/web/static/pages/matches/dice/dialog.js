// The dialog about a match's dice: what was promised, and afterwards the check and the record.

import { byId, html, onClick, setText } from "../../../lib/dom.js";
import { diceRecord } from "../api.js";
import { openDialog } from "../dialogs/dialogs.js";
import { checkDice } from "./check.js";
import { keptFor } from "./seeds.js";

/** @import { DiceRecord, MatchState } from "../../../lib/protocol.js" */
/** @import { Kept } from "./seeds.js" */
/** @typedef {[tone: "" | "good" | "bad", title: string, text: string]} Finding */

/** What a check that passes has shown. @param {Kept | null} kept */
function meaning(kept) {
  if (!kept) {
    return "This browser kept no commitment from before the match, so that shows only that the record agrees with itself. Check it in the browser that you began in.";
  }
  return kept.seed
    ? "The server’s seed is the one it committed to, and yours was added after that. So it could neither choose the dice nor change them."
    : "The server’s seed is the one it committed to when this browser first opened the match, so no roll was changed since. No seed from this browser is in them, so the server could have chosen them beforehand.";
}

/** @type {(record: DiceRecord | null, kept: Kept | null, state: MatchState) => Finding} */
function examine(record, kept, state) {
  if (kept && (!record || (!record.secret && state.waiting.for === "nothing")))
    return ["bad", "The check failed", "The server has not revealed the seed that it promised."];
  if (state.terms.dice_by_hand)
    return ["", "Dice entered by hand", "They come from no seed, so they prove nothing."];
  if (!record) return ["", "Nothing to check", "This match was begun without a commitment."];
  if (!record.secret) {
    const added = kept?.seed ? ", and this browser has added its own" : "";
    const text = `The server has committed to a secret seed${added}. Once the match is over or given up, check every roll here.`;
    return ["", "The dice are sealed", text];
  }
  const outcome = checkDice(record, kept);
  if ("fault" in outcome) return ["bad", "The check failed", outcome.fault];
  const { throws } = outcome;
  if (throws === 0) return ["", "Nothing to check", "No dice were thrown."];
  const title = throws === 1 ? "The one throw follows" : `All ${throws} throws follow`;
  return [kept?.seed ? "good" : "", `${title} from the seeds`, meaning(kept)];
}

/** @param {Finding} finding */
function tell([tone, title, text]) {
  const finding = byId("dice-finding");
  finding.dataset.tone = tone;
  finding.replaceChildren(html("strong", "", title), " ", html("span", "", text));
}

/** @param {() => { id: string, stored: () => MatchState | null } | null} current */
export function bindChecking(current) {
  const save = byId("save-dice", HTMLAnchorElement);

  async function open() {
    const match = current();
    const state = match?.stored();
    if (!match || !state) return;
    const kept = keptFor(match.id);
    tell(["", "Checking…", ""]);
    save.hidden = true;
    setText(byId("commitment"), kept?.commitment ?? "None kept");
    setText(byId("own-seed"), kept?.seed ?? "None added");
    openDialog("checking");
    try {
      const record = await diceRecord(match.id);
      tell(examine(record, kept, state));
      if (!record?.secret) return;
      const file = { ...record, kept: kept && { commitment: kept.commitment, seed: kept.seed } };
      URL.revokeObjectURL(save.href);
      save.href = URL.createObjectURL(
        new Blob([JSON.stringify(file)], { type: "application/json" }),
      );
      save.download = `dice-${match.id}.json`;
      save.hidden = false;
    } catch (error) {
      tell(["", "Not checked", /** @type {Error} */ (error).message]);
    }
  }

  onClick("check-dice", open);
  onClick("dice-from-menu", open);
}
