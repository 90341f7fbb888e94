"""The user's own nodes and cells, and the words that stand for them in the text formats."""

import re
from collections.abc import Hashable, Iterable

from pspace._errors import InputError
from pspace._solution import Move

_RESERVED = re.compile(r'[\s,;#:"{}\x00-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffd]+')


class Names:
    """Gives each node a word of its own, as close to its `str` as the formats allow."""

    def __init__(self, nodes: Iterable[Hashable] = ()) -> None:
        self.words: dict[Hashable, str] = {}
        self.nodes: dict[str, Hashable] = {}
        for node in nodes:
            if node in self.words:
                raise InputError(f"{node!r} is listed twice")
            text = ",".join(map(str, node)) if isinstance(node, tuple) else str(node)
            word = _RESERVED.sub("_", text) or "_"
            while word in self.nodes:
                word += f"~{len(self.nodes)}"
            self.words[node], self.nodes[word] = word, node

    def spell(self, move: Move) -> str:
        """A move as the library reads it. A tuple is a node and a colour, or a row and a column."""
        if isinstance(move, list) or getattr(move, "ndim", 0) == 1:
            move = tuple(move)
        if move in self.words:
            return self.words[move]
        return ",".join(map(self.spell, move)) if isinstance(move, tuple) else str(move)

    def move(self, text: str | None) -> Move:
        """The reverse of `spell`. With no nodes of the user's, a move stays text."""
        if text is None or not self.nodes:
            return text
        word, _, colour = text.partition(",")
        return (self.nodes[word], colour) if colour else self.nodes[word]

    def is_plain(self) -> bool:
        """Whether every node is its own word."""
        return all(word == node for word, node in self.nodes.items())


NO_NAMES = Names()
