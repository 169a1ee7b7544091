// Where a quiz's questions come from, and where its answers go.

import { request } from "../../lib/request.js";

/** @import { Ask, Source } from "../../parts/question/types.js" */

/** @type {(asks: Ask[]) => Source} */
export function listed(asks) {
  let done = 0;
  return async () => {
    const ask = asks[done];
    if (!ask) return null;
    const { entry, decision, neighbour, ...wanted } = ask;
    const neighbour_of = neighbour ? decision : undefined;
    const question = await request("POST", "/api/study/question", { ...wanted, neighbour_of });
    const { id } = question;
    /** @param {string} answer */
    async function submit(answer) {
      const given = { id, entry, decision, answer };
      const outcome = await request("POST", "/api/study/answer", given);
      done += 1;
      return outcome;
    }
    return { question, ask, left: asks.length - done, submit };
  };
}

/** @type {Source} */
export async function dueCards() {
  const { due, card, question } = await request("POST", "/api/study/cards/next");
  if (!due) return null;
  const { id } = question;
  return {
    question,
    ask: { id },
    left: due,
    submit: (answer) => request("POST", `/api/study/cards/${card}/answer`, { id, answer }),
  };
}
