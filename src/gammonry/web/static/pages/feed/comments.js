// The comments on a post. Without a club they are called notes, and need no name.

import { html } from "../../lib/dom.js";
import { gettext } from "../../lib/messages.js";
import { request } from "../../lib/request.js";
import { toast } from "../../parts/site/popups.js";
import { createForm, createWriting } from "./writing.js";

/** @import { FeedComment } from "../../lib/contract.js" */

/**
 * @param {string} path The API's path for the post's comments.
 * @param {boolean} isClub
 * @param {() => Promise<void>} refresh Reads the post again, and calls `show`.
 */
export function createComments(path, isClub, refresh) {
  const [label, verb] = isClub
    ? [gettext("Your comment"), gettext("Add comment")]
    : [gettext("Your note"), gettext("Add note")];
  const list = html("div", "comments");
  /** @type {Map<number, ReturnType<typeof createWriting>>} */
  const shown = new Map();

  const { form, field } = createForm(label, verb, async (text) => {
    await request("POST", path, { text });
    field.value = "";
    await refresh().catch(toast);
  });
  field.placeholder = isClub
    ? gettext("What decides it for you?")
    : gettext("What is there to remember?");

  /** @param {number} id */
  function add(id) {
    const writing = createWriting({
      kind: isClub ? "comment" : "note",
      warning: gettext("It cannot be brought back."),
      save: (text) => request("PATCH", `${path}/${id}`, { text }).then(refresh),
      share: () => request("POST", `${path}/${id}/share`).then(refresh),
      async remove() {
        await request("DELETE", `${path}/${id}`);
        field.focus();
        await refresh();
      },
    });
    shown.set(id, writing);
    list.append(writing.element);
    return writing;
  }

  const heading = html("h2", "", isClub ? gettext("Comments") : gettext("Notes"));
  return {
    element: Object.assign(html("section", "card", heading, list, form), { id: "comments" }),
    /** Comments already shown keep their elements, and so any edit under way. @param {FeedComment[]} comments */
    show(comments) {
      for (const [id, { element }] of shown) {
        if (comments.some((comment) => comment.id === id)) continue;
        element.remove();
        shown.delete(id);
      }
      for (const comment of comments) {
        const writing = shown.get(comment.id) ?? add(comment.id);
        writing.show(comment, comment.text, isClub ? comment.author : null);
      }
    },
  };
}
