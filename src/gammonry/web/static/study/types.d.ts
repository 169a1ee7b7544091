import type { Analysis, Choice, Posed } from "../panel/types.js";

/** What `web/study/questions.py` makes. It holds nothing of the answer. */
export interface Question extends Posed {
  task: string;
  conditions: string;
  cubeless: boolean;
}

export type Grade = "best" | "good" | "inaccuracy" | "mistake" | "blunder";

export interface Graded {
  choice: Choice;
  best: Choice;
  /** In millipoints. */
  loss: number;
  grade: Grade;
  right: boolean;
  analysis: Analysis;
}
