// The controls around the board.

import { type Address, format, lineOf, parse, SIDES, type Side } from "./address";
import { button, byId, capital, refill } from "./dom";
import { Engine } from "./engine";
import { download, upload } from "./files";
import { type About, FORMULAS, GAMES, gamesOf, type Recipe } from "./games";
import { Table } from "./table";

const table = new Table(showSettings);
/** Reading or writing a file must not stop the drawing of a move, as it would in the same worker. */
const files = new Engine(0);
const editor = byId<HTMLTextAreaElement>("text");
const [size, side, reach] = [
  byId<HTMLSelectElement>("size"),
  byId<HTMLSelectElement>("side"),
  byId<HTMLSelectElement>("reach"),
];
const file = byId<HTMLInputElement>("file");
/** The timer that waits for a pause in the typing. */
let typing: number | undefined;

const about = ({ game }: Address): About => GAMES[game];
const examples = (address: Address) => (address.isProof ? FORMULAS : about(address).examples);

async function open(address: Address, recipe: Recipe = address.text ?? examples(address)[0][1]) {
  clearTimeout(typing);
  typing = undefined;
  const text = typeof recipe === "string" ? recipe : await table.rules.ask("generate", ...recipe);
  await table.open({ ...address, text });
}

const start = (recipe: Recipe) => open({ ...table.address, moves: [] }, recipe);

function showSettings() {
  const { address, scene } = table;
  const { isProof, game } = address;
  const { title, rules, sizes } = about(address);
  document.body.className = isProof ? "proof" : "play";
  document.title = `${isProof ? "A formula as " : ""}${title} · pspace`;
  byId("to-proof").ariaCurrent = isProof ? "page" : null;
  byId("to-play").ariaCurrent = isProof ? null : "page";
  // A look at the other tab must not lose a typed formula or a game under way.
  byId<HTMLAnchorElement>(isProof ? "to-proof" : "to-play").href = format(address);
  byId("rules").textContent = rules;
  byId("summary").textContent = scene?.summary ?? "";
  if (typing === undefined && editor.value !== address.text) editor.value = address.text ?? "";
  editor.ariaLabel = isProof ? "Formula" : "Position as text";
  if (isProof || game === "qbf" || !scene) byId<HTMLDetailsElement>("editor").open = true;

  const games = gamesOf(isProof).map((name) => {
    const text = isProof ? editor.value : undefined;
    const choice = button(GAMES[name].title, () =>
      open({ ...address, game: name, text, moves: [] }),
    );
    choice.ariaPressed = String(name === game);
    return choice;
  });
  refill(byId("games"), games);
  const offered = examples(address).map(([name, recipe]) =>
    button(name, () => start(recipe), "link"),
  );
  refill(byId("examples"), offered);

  const numbers = Array.from({ length: sizes.most - sizes.least + 1 }, (_, i) => sizes.least + i);
  if (size.dataset.game !== game) {
    size.replaceChildren(
      new Option("Size…", ""),
      ...numbers.map((n) => new Option(sizes.label(n), `${n}`)),
    );
    size.dataset.game = game;
  }
  const players = (scene?.players ?? ["first", "second"]).map(
    (player, index) => capital(player) + (isProof ? ` (${"∃∀"[index]})` : ""),
  );
  for (const [index, label] of [...players, "Both, with a friend", "Neither: watch"].entries()) {
    side.options[index] = new Option(label, SIDES[index]);
  }
  side.value = address.side;
  reach.value = address.k;
  byId("reach-field").hidden = !isProof || game !== "atropos";
  byId("paint").hidden = !scene?.swatches.length || !scene.spots[0]?.name.includes(",");
  byId<HTMLButtonElement>("undo").disabled = table.undone() < 0;
  byId<HTMLButtonElement>("restart").disabled = address.moves.length === 0;
}

function on(id: string, type: string, action: () => unknown) {
  byId(id).addEventListener(type, action);
}

on("text", "input", () => {
  clearTimeout(typing);
  typing = window.setTimeout(() => start(editor.value), 500);
});
on(
  "size",
  "change",
  () => size.value && start(about(table.address).sizes.recipe(Number(size.value))),
);
on("size", "blur", () => {
  size.value = "";
});
on("side", "change", () => table.resume({ side: side.value as Side }));
on("reach", "change", () => open({ ...table.address, k: reach.value, moves: [] }));
on("marks", "change", () => table.resume());
on("undo", "click", () => table.undo());
on("hint", "click", () => table.hint());
on("restart", "click", () => open({ ...table.address, moves: [] }));
on("stop", "click", () => table.stop());
on("paint", "click", () => table.paint(table.scene?.swatches ?? []));
on("upload", "click", () => file.click());
on("file", "change", async () => {
  const chosen = file.files?.[0];
  file.value = "";
  if (!chosen) return;
  const { game } = lineOf(table.address).source;
  await upload(chosen, game, files).then(start, (error: Error) => {
    byId("problem").textContent = `${chosen.name}: ${error.message}`;
  });
});
on("copy", "click", async () => {
  // Only a page from HTTPS or from this computer has a clipboard.
  await navigator.clipboard?.writeText(location.href);
  table.say(navigator.clipboard ? "The link is copied." : "The page's address is the link.");
});
on("save-picture", "click", () => {
  download(`${table.address.game}.svg`, "image/svg+xml", table.scene?.svg ?? "");
});
on("save-position", "click", async () => {
  const text = await files.ask("text", lineOf(table.address));
  download(`${table.address.game}.txt`, "text/plain", text);
});

// What the library refuses, such as a stroke of paint that makes a rainbow, is said here.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  table.say(`${capital(event.reason?.message ?? String(event.reason))}.`);
});

function follow() {
  byId<HTMLDetailsElement>("editor").open = false;
  void open(parse(location.hash));
}
addEventListener("hashchange", follow);
follow();
