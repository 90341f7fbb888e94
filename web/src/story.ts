// The game in words: the formula with its values, and the moves so far.

import type { Board } from "./board";
import { button, byId, capital, make } from "./dom";
import type { GameName } from "./games";
import type { Outlook, Scene, Step } from "./protocol";

/** A move in words, if it has any. Those of the formula game are literals, such as `-x`. */
export function meaningOf({ move, meaning }: Step, game: GameName) {
  if (game !== "qbf") return meaning;
  return move.startsWith("-") ? `${move.slice(1)} is set to false` : `${move} is set to true`;
}

/** Pointing at a variable or a clause lights its gadget, and pressing it goes there. */
export function showFormula({ parts }: Scene, board: Board) {
  board.mark("lit", []);
  const pieces = parts.flatMap(({ separator, text, value, spots }) => {
    const light = () => board.mark("lit", board.named(spots));
    const dim = () => board.mark("lit", []);
    const visit = () => {
      light();
      board.follow(board.named(spots));
    };
    const part = button(text, visit, `part ${value ?? "open"}`);
    if (value !== null) part.append(make("small", "", String(value)));
    Object.assign(part, { onmouseenter: light, onfocus: light, onmouseleave: dim, onblur: dim });
    return [separator, part];
  });
  byId("parts").replaceChildren(...pieces);
}

/** `outlooks` has what the solver knew of each chosen move that was its own. */
export function showMoves(
  { turns }: Scene,
  outlooks: (Outlook | null | undefined)[],
  game: GameName,
) {
  const entries = turns.flatMap(({ player, chosen, forced }, index) => {
    const lines = [];
    if (player && chosen) {
      const text = meaningOf(chosen, game) ?? chosen.move;
      const line = make("li", "", make("b", "", capital(player)), " ", make("span", "", text));
      if (chosen.meaning) line.append(" ", make("small", "", chosen.move));
      if (outlooks[index - 1] === "unproved") line.append(" ", make("em", "", "unproved"));
      lines.push(line);
    }
    if (forced.length > 0) {
      const count = forced.length === 1 ? "1 forced move" : `${forced.length} forced moves`;
      const meanings = forced.flatMap(({ meaning }) => meaning ?? []).join("; ");
      const line = make("li", "forced", count);
      if (meanings) line.append(": ", make("span", "", meanings));
      lines.push(line);
    }
    return lines;
  });
  const log = byId("log");
  log.replaceChildren(...entries);
  log.scrollTop = log.scrollHeight;
}
