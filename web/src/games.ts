// What the page says about each game, and the positions that it offers.

/** A text, or one of the library's generators with its parameters. */
export type Recipe = string | [string, Record<string, string | number>];

export interface About {
  title: string;
  rules: string;
  /** Where to click, which a picture alone does not say. */
  how: string;
  examples: [[string, Recipe], ...[string, Recipe][]];
  /** A fresh position of each size from `least` to `most`. */
  sizes: { least: number; most: number; label(n: number): string; recipe(n: number): Recipe };
}

const checkerboard = (n: number): Recipe => ["checkerboard", { size: `${n}x${n}` }];
const checkerboards = {
  least: 2,
  most: 12,
  label: (n: number) => `${n} × ${n}`,
  recipe: checkerboard,
};

export const FORMULAS: About["examples"] = [
  ["Always differ", "∀x ∃y (x ∨ y) ∧ (¬x ∨ ¬y)"],
  ["Choose too early", "∃y ∀x (x ∨ y) ∧ (¬x ∨ ¬y)"],
  ["Think ahead", "∃a ∀b ∃c (a ∨ b ∨ c) ∧ (¬b ∨ ¬c) ∧ (¬a ∨ c)"],
];

export const GAMES = {
  atropos: {
    title: "Atropos",
    rules:
      "Take turns to colour an empty node red, green or blue, at most k steps from the last move " +
      "if any such node is empty. Whoever completes a small triangle of all three colours loses.",
    how: "Pick an empty node within reach, and then its colour.",
    examples: [
      ["Size 5", ["atropos", { size: 5 }]],
      ["Under way", ["atropos", { size: 7, moves: 8, seed: 1 }]],
      ["Reach 2", ["atropos", { size: 4, k: 2 }]],
    ],
    sizes: {
      least: 1,
      most: 12,
      label: (n) => `${n} a side`,
      recipe: (size) => ["atropos", { size }],
    },
  },
  paintbucket: {
    title: "Paintbucket",
    rules:
      "Take turns to fill one connected group of the opponent's colour with your own. " +
      "Whoever makes the board one colour wins.",
    how: "Pick a group of your opponent's colour.",
    examples: [
      ["Checkerboard", checkerboard(5)],
      ["Blots", ["noisy", { size: "8x8", noise: 0.25, seed: 3 }]],
      ["A graph", "black: a c e g\nwhite: b d f h\na b\nb c\nc d\nd a\nd e\ne f\nf g\ng b\ne h\n"],
    ],
    sizes: checkerboards,
  },
  "flag-coloring": {
    title: "Flag Coloring",
    rules:
      "Take turns to give any region the colour of a region that it touches. " +
      "Whoever makes the last move wins.",
    how: "Pick a region to give it a neighbour's colour.",
    examples: [
      ["Patchwork", "RRGBB\nYGGRB\nYBWRG\nGBBYG\n"],
      ["Norway", "RRWBWRRRR\nWWWBWWWWW\nBBBBBBBBB\nWWWBWWWWW\nRRWBWRRRR\n"],
      ["Sweden", "BBYBBBB\nBBYBBBB\nYYYYYYY\nBBYBBBB\nBBYBBBB\n"],
    ],
    sizes: checkerboards,
  },
  "avoider-enforcer": {
    title: "Avoider-enforcer",
    rules:
      "Take turns to claim a cell, which is a row; each column joins the cells of one set. " +
      "The avoider loses if she ends up with every cell of some set, and otherwise she wins.",
    how: "Pick a row that nobody has claimed.",
    examples: [
      ["No triangle", ["triangles", { vertices: 5 }]],
      ["No three in a row", ["lines", { side: 3 }]],
      ["A path", "cells: a b c d\na b\nb c\n"],
    ],
    sizes: {
      least: 3,
      most: 20,
      label: (n) => `1 to ${n}, no three evenly spaced`,
      recipe: (count) => ["progressions", { count }],
    },
  },
  qbf: {
    title: "Formula game",
    rules:
      "Set the variables from left to right: Exists sets those under ∃, and Forall those under ∀. " +
      "Exists wins if every clause, which is a row, gets a true literal.",
    how: "Set the leftmost variable. The board shows only the clauses still to be satisfied.",
    examples: FORMULAS,
    sizes: {
      least: 4,
      most: 16,
      label: (n) => `${n} variables, at random`,
      recipe: (n) => ["qbf", { variables: n, clauses: n + 2, seed: Date.now() }],
    },
  },
} satisfies Record<string, About>;

export type GameName = keyof typeof GAMES;

/** The games of each tab. A formula becomes any game but its own. */
export function gamesOf(isProof: boolean): GameName[] {
  return (Object.keys(GAMES) as GameName[]).filter((name) => !isProof || name !== "qbf");
}
