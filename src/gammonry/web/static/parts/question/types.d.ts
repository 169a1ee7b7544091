import type { Analysis, PositionView } from "../../lib/contract.js";
import type { Choice } from "../panel/types.js";

/** What `web/study/questions.py` makes. It holds nothing of the answer. */
export interface Question extends PositionView {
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

/** One of a quiz's positions, before it is worked out. See `study/quizzes.py`. */
export interface Ask {
  id?: string;
  rolls?: [string, string];
  seed?: number;
  entry?: number;
  decision?: number;
  neighbour?: boolean;
}

type Form = "original" | "variation" | "reversal";

/** The decision in a match that a question was made from. */
export interface Origin {
  form: Form;
  name: string;
  played: Choice;
  loss: number;
  address: string;
}

export interface CardOutcome {
  number: number;
  form: Form;
  changes: string[];
  /** The ID of the position in which `mistake` was made. */
  original: string;
  mistake: Choice;
  days: number;
}

export type Outcome = Graded & { note?: string; card?: CardOutcome; origin?: Origin };

export interface Turn {
  question: Question & { lead?: string; changes?: string[] };
  ask: Ask;
  /** How many its source has, with this one. */
  left: number;
  submit(answer: string): Promise<Outcome>;
}

/** Gives the same turn until that has been answered, and null at its end. */
export type Source = () => Promise<Turn | null>;

export interface Answered {
  turn: Turn;
  outcome: Outcome;
}
