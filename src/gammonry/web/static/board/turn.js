// A play being built, as a walk through the step graph. Every function is pure.

import { BAR } from "./position.js";

/** @import { Edge, Step, StepGraph } from "../lib/contract.js" */
/** @import { Draft, Turn } from "./types.js" */

/** @type {(graph: StepGraph, dice: number[]) => Turn} */
export function beginTurn(graph, dice) {
  return { graph, dice: dice[0] === dice[1] ? [...dice, ...dice] : dice, path: [] };
}

/** @param {Turn} turn */
const nextEdges = (turn) => turn.graph[turn.path.at(-1)?.node ?? 0];

/** @param {Turn} turn */
export const isComplete = (turn) => nextEdges(turn).length === 0;

/** @type {(turn: Turn, edges: Edge[]) => Turn} */
const advance = (turn, edges) => ({ ...turn, path: [...turn.path, ...edges] });

/** @type {(turn: Turn) => Turn} */
export const takeBack = (turn) => ({ ...turn, path: turn.path.slice(0, -1) });

/** The steps open to a checker, the first die's first. @type {(turn: Turn, from: number) => Edge[]} */
function edgesFrom(turn, from) {
  return nextEdges(turn)
    .filter((edge) => edge.from === from)
    .sort((a, b) => turn.dice.indexOf(a.die) - turn.dice.indexOf(b.die));
}

/** @type {(turn: Turn, from: number) => boolean} */
export const canMove = (turn, from) => edgesFrom(turn, from).length > 0;

/** Every way that one checker can go, over one die or several. @type {(turn: Turn, from: number) => Edge[][]} */
function routesFrom(turn, from) {
  return edgesFrom(turn, from).flatMap((edge) => [
    [edge],
    ...routesFrom(advance(turn, [edge]), edge.to).map((rest) => [edge, ...rest]),
  ]);
}

/** @param {Edge[]} route */
const hitsOf = (route) => String(route.filter((edge) => edge.hit).map((edge) => edge.to));

/**
 * Carries a checker to a point. Null where no route leads there, or where the routes hit
 * differently and so the player must say which is meant.
 * @type {(turn: Turn, from: number, to: number) => Turn | null}
 */
export function carry(turn, from, to) {
  const direct = edgesFrom(turn, from).filter((edge) => edge.to === to);
  if (direct.length > 0) {
    // Only bearing off offers a choice, and there the smallest die that will do is the exact one.
    return advance(turn, [direct.reduce((a, b) => (b.die < a.die ? b : a))]);
  }
  const routes = routesFrom(turn, from).filter((route) => route.at(-1)?.to === to);
  return new Set(routes.map(hitsOf)).size === 1 ? advance(turn, routes[0]) : null;
}

/** @type {(turn: Turn, from: number) => number[]} */
export function landings(turn, from) {
  const ends = new Set(routesFrom(turn, from).map((route) => route[route.length - 1].to));
  return [...ends].filter((to) => carry(turn, from, to));
}

/** Where the checker that moved last came from, if it stands on this point. @type {(turn: Turn, point: number) => number | null} */
export function wayBack(turn, point) {
  const last = turn.path.at(-1);
  return last?.to === point ? last.from : null;
}

/** Moves a checker by the die given, or else the first that it can play. @type {(turn: Turn, from: number, die?: number) => Turn | null} */
export function moveByDie(turn, from, die) {
  const edge = edgesFrom(turn, from).find((each) => each.die === (die ?? each.die));
  return edge ? advance(turn, [edge]) : null;
}

/** An untouched turn with the draft's dice order and steps, as far as they fit it. @type {(turn: Turn, draft: Draft) => Turn} */
export function resume(turn, { dice, steps }) {
  const ordered = (dice[0] !== turn.dice[0] && swapDice(turn)) || turn;
  return steps.reduce((soFar, { from, die }) => moveByDie(soFar, from, die) ?? soFar, ordered);
}

/** The points with a checker that can move, rearmost first. @type {(turn: Turn) => number[]} */
export const movable = (turn) =>
  [...new Set(nextEdges(turn).map(({ from }) => from))].sort((a, b) => b - a);

/** Completes the play by these steps. Either of two dice may bear off, so each is tried. @type {(turn: Turn, steps: Step[]) => Turn | null} */
export function completeBy(turn, [step, ...rest]) {
  if (!step) return isComplete(turn) ? turn : null;
  const edges = edgesFrom(turn, step.from).filter(({ to }) => to === step.to);
  return edges.map((edge) => completeBy(advance(turn, [edge]), rest)).find(Boolean) ?? null;
}

/** @type {(turn: Turn, point: number) => Turn | null} */
export function enter(turn, point) {
  const edge = edgesFrom(turn, BAR).find(({ to }) => to === point);
  return edge ? advance(turn, [edge]) : null;
}

/** For each die, in order: is it still to be played? @type {(turn: Turn) => boolean[]} */
export function liveDice(turn) {
  if (turn.dice.length === 4) {
    const spent = turn.path.length;
    const left = stepsLeft(turn);
    return turn.dice.map((_, index) => index >= spent && index < spent + left);
  }
  const ahead = nextEdges(turn).flatMap((edge) => [edge, ...turn.graph[edge.node]]);
  return turn.dice.map((die) => ahead.some((edge) => edge.die === die));
}

/** With doubles every whole play has the same length, so it is enough to count one path. @type {(turn: Turn) => number} */
function stepsLeft(turn) {
  const [edge] = nextEdges(turn);
  return edge ? 1 + stepsLeft(advance(turn, [edge])) : 0;
}

/** @type {(turn: Turn) => Turn | null} */
export function swapDice(turn) {
  const allowed = turn.path.length === 0 && turn.dice.length === 2 && liveDice(turn).every(Boolean);
  return allowed ? { ...turn, dice: turn.dice.toReversed() } : null;
}
