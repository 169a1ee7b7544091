// The form for a new post, with the board as others will see it.

import { byId, pageData, setText } from "../../lib/dom.js";
import { pageLeft } from "../../lib/double-click.js";
import { gettext, pgettext } from "../../lib/messages.js";
import { request } from "../../lib/request.js";
import { createPositionBoard } from "../../parts/panel/position.js";
import { onSend } from "./writing.js";

/** @import { NewPostPage, PostOrCommentId, AskedPosition } from "../../lib/contract.js" */

const TYPING_PAUSE = 200;

/** @type {NewPostPage} */
const { settings } = pageData();
const id = byId("id", HTMLTextAreaElement);
const question = byId("question", HTMLTextAreaElement);
/** @type {ReturnType<typeof createPositionBoard> | undefined} */
let board;
let timer = 0;

/** @type {(position: AskedPosition | null, fault?: string) => void} */
function show(position, fault = "") {
  setText(byId("id-fault"), fault);
  id.ariaInvalid = String(fault !== "");
  byId("preview").hidden = !position;
  byId("no-preview").hidden = !!position;
  question.placeholder = position?.task ?? "";
  if (!position) return;
  const scene = { ...position.scene, prompt: undefined };
  board ??= createPositionBoard(byId("board"), scene, { options: settings });
  board.show(scene);
  Object.assign(byId("board"), { role: "img", tabIndex: -1, ariaLabel: position.description });
  setText(byId("task"), position.task);
  setText(byId("conditions"), position.conditions);
}

/** Whether the ID, as it now stands, can be posted. */
async function preview() {
  const { value } = id;
  /** @type {[AskedPosition | null, string?]} */
  const found = value.trim()
    ? await request("POST", "/api/feed/preview", { id: value }).then(
        (position) => [position],
        (error) => [null, error.message],
      )
    : [null];
  if (id.value === value) show(...found);
  return found[0] !== null;
}

id.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(preview, TYPING_PAUSE);
});

onSend(byId("form", HTMLFormElement), byId("fault"), async () => {
  if (!(await preview())) return id.focus();
  setText(byId("post"), gettext("Posting…"));
  /** @type {PostOrCommentId} */
  const post = await request("POST", "/api/feed", {
    id: id.value,
    question: question.value,
  }).finally(() => setText(byId("post"), pgettext("verb", "Post")));
  location.replace(`/feed/${post.id}`);
  await pageLeft();
});

// Until now, pressing it would have reloaded the page and lost what was typed.
byId("post", HTMLButtonElement).disabled = false;
preview();
