// One post: its question, and after the answer the verdict, everyone's answers and the comments.

import { byId, html, pageData, setText } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/messages.js";
import { request } from "../../lib/request.js";
import { createQuestion } from "../../parts/question/question.js";
import { toast } from "../../parts/site/popups.js";
import { answerCounts } from "./answer-counts.js";
import { createComments } from "./comments.js";
import { createWriting } from "./writing.js";

/** @import { AnsweredPost, FeedPost, PostOutcome, FeedPostPage } from "../../lib/contract.js" */

/** @type {FeedPostPage} */
const { post: first, is_club: isClub, settings } = pageData();
const path = `/api/feed/${first.id}`;
const refresh = () => request("GET", path).then(show);

const question = createQuestion(byId("post"), {
  options: settings,
  async submit(answer) {
    /** @type {AnsweredPost & { outcome: PostOutcome }} */
    const post = await request("POST", `${path}/answer`, { answer });
    if (!post.counted) toast(gettext("You had answered this already, and that answer stands."));
    show(post);
    return post.outcome;
  },
  onGraded: () => onward.focus({ preventScroll: true }),
});
const asked = createWriting({
  kind: "post",
  warning: isClub
    ? gettext("Everyone's answers and comments go with it.")
    : gettext("Its notes go with it."),
  save: (text) => request("PATCH", path, { question: text }).then(show),
  share: () => request("POST", `${path}/share`).then(refresh),
  remove: () => request("DELETE", path).then(() => location.replace("/feed")),
});
const comments = createComments(`${path}/comments`, isClub, refresh);
const split = Object.assign(html("section", "card"), { hidden: !isClub });
const onward = html("a", "button primary");
const toComments = Object.assign(html("a", "button"), { href: "#comments" });

/** @param {number} count */
function commentsText(count) {
  if (!count) return isClub ? gettext("Add a comment") : gettext("Add a note");
  return isClub
    ? ngettext("%(num)s comment", "%(num)s comments", count)
    : ngettext("%(num)s note", "%(num)s notes", count);
}

/** @param {FeedPost} post */
function show(post) {
  const name = post.day ? gettext("Daily problem") : isClub ? post.author : null;
  asked.show(post, post.question, name, post.day ?? undefined);
  if (!post.outcome) return;
  const { next, comments: said } = post.outcome;

  split.replaceChildren(...answerCounts(post.outcome));
  comments.show(said);
  onward.href = next === null ? "/feed" : `/feed/${next}`;
  setText(onward, next === null ? gettext("All posts") : gettext("Next unanswered"));
  setText(toComments, commentsText(said.length));
}

question.above.append(asked.element);
question.after.append(html("div", "row", onward, toComments), split);
question.below.append(comments.element);
question.ask(first.position);
show(first);
if (first.outcome) question.reveal(first.outcome);
else question.focus();
