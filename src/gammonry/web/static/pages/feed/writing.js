// What posts and comments have in common: a byline, the text, and ways to edit, share and delete it.

import { html, onSubmit, plainButton, setText } from "../../lib/dom.js";
import { unlessBusy } from "../../lib/double-click.js";
import { gettext } from "../../lib/messages.js";
import { confirmed, toast } from "../../parts/site/popups.js";
import { writeTime } from "./times.js";

/** @import { Authored } from "../../lib/contract.js" */

const LABELS = {
  post: {
    edit: gettext("Edit the post"),
    share: gettext("Share the post"),
    remove: gettext("Delete the post"),
    askToShare: gettext("Share this post?"),
    askToRemove: gettext("Delete this post?"),
  },
  comment: {
    edit: gettext("Edit the comment"),
    share: gettext("Share the comment"),
    remove: gettext("Delete the comment"),
    askToShare: gettext("Share this comment?"),
    askToRemove: gettext("Delete this comment?"),
  },
  note: {
    edit: gettext("Edit the note"),
    share: gettext("Share the note"),
    remove: gettext("Delete the note"),
    askToShare: gettext("Share this note?"),
    askToRemove: gettext("Delete this note?"),
  },
};

/**
 * Ctrl+Enter sends too. If sending fails, the text stays, with the reason beneath it.
 * @param {HTMLFormElement} form
 * @param {HTMLElement} fault
 * @param {() => Promise<unknown>} send
 */
export function onSend(form, fault, send) {
  form.addEventListener("input", () => setText(fault, ""));
  form.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) form.requestSubmit();
  });
  onSubmit(form, () => unlessBusy(form, send).catch((error) => setText(fault, error.message)));
}

/** @type {(label: string, verb: string, save: (text: string) => Promise<unknown>, ...buttons: HTMLElement[]) => { form: HTMLFormElement, field: HTMLTextAreaElement }} */
export function createForm(label, verb, save, ...buttons) {
  const field = Object.assign(html("textarea", "text growing"), { rows: 3, dir: "auto" });
  field.ariaLabel = label;
  const fault = Object.assign(html("p", "fault"), { role: "alert" });
  const row = html("div", "row", html("button", "button small primary", verb), ...buttons);
  const form = html("form", "writing", field, fault, row);
  onSend(form, fault, () => save(field.value));
  return { form, field };
}

/**
 * @param {object} hooks
 * @param {keyof typeof LABELS} hooks.kind
 * @param {string} hooks.warning What goes with it when it is deleted.
 * @param {(text: string) => Promise<unknown>} hooks.save
 * @param {() => Promise<unknown>} hooks.share
 * @param {() => Promise<unknown>} hooks.remove
 */
export function createWriting({ kind, warning, save, share, remove }) {
  const labels = LABELS[kind];
  const words = Object.assign(html("p", "written"), { dir: "auto" });
  const who = html("span", "note");
  const edit = plainButton("quiet", gettext("Edit"), () => setEditing(true));
  const erase = plainButton("quiet", gettext("Delete"), async () => {
    if (await confirmed(labels.askToRemove, warning, gettext("Delete"))) remove().catch(toast);
  });
  const publish = plainButton("quiet", gettext("Share"), async () => {
    const effect = gettext(
      "Every member can then read it. Other private posts and notes stay private.",
    );
    if (await confirmed(labels.askToShare, effect, gettext("Share"))) share().catch(toast);
  });
  const { form, field } = createForm(
    labels.edit,
    gettext("Save"),
    (text) => save(text).then(() => setEditing(false)),
    plainButton("button small bare", gettext("Cancel"), () => setEditing(false)),
  );
  edit.ariaLabel = labels.edit;
  publish.ariaLabel = labels.share;
  erase.ariaLabel = labels.remove;
  form.hidden = true;

  /** @param {boolean} isEditing */
  function setEditing(isEditing) {
    form.hidden = !isEditing;
    words.hidden = isEditing;
    field.value = words.textContent;
    (isEditing ? field : edit).focus();
  }

  return {
    element: html("article", "writing", html("header", "", who, publish, edit, erase), words, form),
    /** @type {(written: Authored, text: string, name: string | null, dateTime?: string) => void} */
    show(written, text, name, dateTime = written.posted_at) {
      const time = writeTime(Object.assign(html("time", ""), { dateTime }));
      const by = name ? [html("b", "", html("bdi", "", name)), " · "] : [];
      const notes = [written.edited && gettext("edited"), written.may_share && gettext("private")];
      const marks = notes.filter(Boolean).map((note) => ` · ${note}`);
      who.replaceChildren(...by, time, ...marks);
      publish.hidden = !written.may_share;
      setText(words, text);
      edit.hidden = !written.may_edit;
      erase.hidden = !written.may_delete;
    },
  };
}
