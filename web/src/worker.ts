// Runs the library, off the page's thread.

import { convert, Game, generate, initSync } from "../build/pspace.js";
import type { Calls, Line, Reply, Request } from "./protocol";

let mib = 0;
let open: { key: string; game: Game } | undefined;

/** The game is kept while its source stays the same, and with it what the search has learnt. */
function at({ source, moves }: Line): Game {
  const key = JSON.stringify(source);
  if (open?.key !== key) {
    open?.game.free();
    open = undefined;
    open = { key, game: new Game(source.game, source.text, source.to, source.k, mib) };
  }
  open.game.go_to(moves);
  return open.game;
}

const calls: Calls = {
  scene: (line, marked) => JSON.parse(at(line).scene(marked)),
  hint: (line) => JSON.parse(at(line).hint()),
  winningMoves: (line) => at(line).winning_moves(),
  winner: (line) => at(line).winner(),
  text: (line) => at(line).text(),
  painted: (line, spot, letter) =>
    convert(line.source.game, new TextEncoder().encode(at(line).painted(spot, letter)), ""),
  convert,
  generate: (name, parameters) => generate(name, Object.entries(parameters).flat().map(String)),
};

function answer([name, ...parameters]: [keyof Calls, ...unknown[]]): Reply {
  try {
    return { value: Reflect.apply(calls[name], undefined, parameters) };
  } catch (error) {
    const crash = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    const message = error instanceof Error ? error.message : String(error);
    return { error: crash ? `the solver failed (${message})` : message, crash };
  }
}

/** A browser optimises a function only between calls, and a whole search is one call. */
function warmUp() {
  const source = { game: "paintbucket", text: calls.generate("checkerboard", { size: "6x6" }) };
  calls.hint({ source, moves: [] });
}

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  if (Array.isArray(data)) {
    postMessage(answer(data));
  } else {
    initSync({ module: data.module });
    mib = data.mib;
    warmUp();
  }
});
