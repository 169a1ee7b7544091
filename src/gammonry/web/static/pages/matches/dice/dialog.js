// The dialog about a match's dice: what was promised, and afterwards the check and the record.

import { byId, html, onClick, setText } from "../../../lib/dom.js";
import { gettext, ngettext } from "../../../lib/messages.js";
import { openDialog } from "../dialogs/dialogs.js";

import { diceRecord, keptFor } from "./seeds.js";

/** @import { DiceRecord } from "../../../lib/contract.js" */
/** @import { MatchState } from "../types.js" */
/** @import { Kept } from "./seeds.js" */
/** @typedef {[tone: "" | "good" | "bad", title: string, text: string]} Finding */

/** What a check that passes has shown. @param {Kept | null} kept */
function meaning(kept) {
  if (!kept) {
    return gettext(
      "This browser kept no commitment from before the match, so that shows only that the record agrees with itself. Check it in the browser that you began in.",
    );
  }
  return kept.seed
    ? gettext(
        "The server’s seed is the one it committed to, and yours was added after that. So it could neither choose the dice nor change them.",
      )
    : gettext(
        "The server’s seed is the one it committed to when this browser first opened the match, so no roll was changed since. No seed from this browser is in them, so the server could have chosen them beforehand.",
      );
}

/** @type {(record: DiceRecord | null, kept: Kept | null, state: MatchState) => Promise<Finding>} */
async function examine(record, kept, state) {
  if (kept && (!record || (!record.secret && state.waiting.for === "nothing")))
    return [
      "bad",
      gettext("The check failed"),
      gettext("The server has not revealed the seed that it promised."),
    ];
  if (state.terms.dice_by_hand)
    return [
      "",
      gettext("Dice entered by hand"),
      gettext("They come from no seed, so they prove nothing."),
    ];
  if (!record)
    return ["", gettext("Nothing to check"), gettext("This match was begun without a commitment.")];
  if (!record.secret) {
    const text = kept?.seed
      ? gettext(
          "The server has committed to a secret seed, and this browser has added its own. Once the match is over or given up, check every roll here.",
        )
      : gettext(
          "The server has committed to a secret seed. Once the match is over or given up, check every roll here.",
        );
    return ["", gettext("The dice are sealed"), text];
  }
  // An installation lacks the hash library if its build could not fetch it.
  const checker = await import("./check.js").catch(() => null);
  if (!checker)
    return [
      "",
      gettext("Not checked"),
      gettext("The check could not be loaded. Save the record, and give it to “gammonry verify”."),
    ];
  const outcome = checker.checkDice(record, kept);
  if ("fault" in outcome) return ["bad", gettext("The check failed"), outcome.fault];
  const { throws } = outcome;
  if (throws === 0) return ["", gettext("Nothing to check"), gettext("No dice were thrown.")];
  const title =
    throws === 1
      ? gettext("The one throw follows from the seeds")
      : ngettext(
          "All %(num)s throw follows from the seeds",
          "All %(num)s throws follow from the seeds",
          throws,
        );
  return [kept?.seed ? "good" : "", title, meaning(kept)];
}

/** @param {Finding} finding */
function showFinding([tone, title, text]) {
  const finding = byId("dice-finding");
  finding.dataset.tone = tone;
  finding.replaceChildren(html("strong", "", title), " ", html("span", "", text));
}

/** @param {() => { id: string, stored: () => MatchState | null } | null} current */
export function bindDiceDialog(current) {
  const save = byId("save-dice", HTMLAnchorElement);

  async function open() {
    const match = current();
    const state = match?.stored();
    if (!match || !state) return;
    const kept = keptFor(match.id);
    showFinding(["", gettext("Checking…"), ""]);
    save.hidden = true;
    setText(byId("commitment"), kept?.commitment ?? gettext("None kept"));
    setText(byId("own-seed"), kept?.seed ?? gettext("None added"));
    openDialog("checking");
    try {
      const record = await diceRecord(match.id);
      showFinding(await examine(record, kept, state));
      if (!record?.secret) return;
      const file = { ...record, kept: kept && { commitment: kept.commitment, seed: kept.seed } };
      URL.revokeObjectURL(save.href);
      save.href = URL.createObjectURL(
        new Blob([JSON.stringify(file)], { type: "application/json" }),
      );
      save.download = `dice-${match.id}.json`;
      save.hidden = false;
    } catch (error) {
      showFinding(["", gettext("Not checked"), /** @type {Error} */ (error).message]);
    }
  }

  onClick("check-dice", open);
  onClick("dice-from-menu", open);
}
