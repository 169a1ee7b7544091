import type { Choice } from "../../parts/panel/types.js";
import type { Grade, Graded, Question } from "../../parts/question/types.js";

/** What `web/feed/view.py` makes. */
export interface Written {
  id: number;
  /** Null for a daily problem. */
  author: string | null;
  posted_at: string;
  edited: boolean;
  /** Only its author sees it. */
  private: boolean;
  may_share: boolean;
  may_edit: boolean;
  may_delete: boolean;
}

export interface Comment extends Written {
  text: string;
}

export interface Share {
  choice: Choice;
  count: number;
  /** In millipoints. */
  loss: number;
  grade: Grade;
}

export interface Outcome extends Graded {
  /** Best first. */
  split: Share[];
  comments: Comment[];
  /** A post that the reader has yet to answer. */
  next: number | null;
}

export interface Post extends Written {
  day: string | null;
  question: string;
  answers: number;
  comments: number;
  position: Question;
  /** Null until the reader has answered. */
  outcome: Outcome | null;
}
