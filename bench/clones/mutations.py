"""Edits the text of a function. The network's training edits syntax trees, with other code."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass

STRING = r'"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\'|`[^`]*`'
KEYWORDS = set(
    """and as async auto await bool boolean break byte case catch char class cls const continue def
    default do double elif else false False final finally float fn for func function if in int is
    let long mut new nil None not null nullptr or out range ref return self short size_t static
    string struct switch this throw true True try unsigned var void while with yield _""".split()
)
OPENS_BLOCK = re.compile(r"\s*(if|else|elif|for|foreach|while|do|switch|case|default|try|#|@|\})\b")


@dataclass(frozen=True)
class Code:
    language: str
    name: str
    text: str

    def pieces(self) -> list[str]:
        """Comments, strings, words, runs of space and single marks, which join to the text."""
        comment = r"#.*" if self.language == "python" else r"//.*|/\*[\s\S]*?\*/"
        string = STRING if self.language != "rust" else r'"(?:\\.|[^"\\])*"|\'\\?.\''
        return re.findall(rf"{comment}|{string}|\w+|\s+|.", self.text)

    def is_prose(self, piece: str) -> bool:
        return piece.startswith(("#", '"""') if self.language == "python" else ("//", "/*"))

    def tokens(self) -> list[str]:
        return [piece for piece in self.pieces() if piece.strip() and not self.is_prose(piece)]

    def bare_lines(self) -> list[str]:
        """Without comments, and with strings emptied."""

        def bare(piece: str) -> str:
            if self.is_prose(piece):
                return "\n" * piece.count("\n")
            return (
                '""' + "\n" * piece.count("\n") if len(piece) > 1 and piece[0] in "\"'`" else piece
            )

        return "".join(map(bare, self.pieces())).split("\n")

    def simple_statements(self) -> list[int]:
        """The numbers of the lines that hold one whole statement, which has a sibling."""
        lines = [(at, line.rstrip()) for at, line in enumerate(self.bare_lines()) if line.strip()]
        indent = [len(line) - len(line.lstrip()) for _, line in lines] + [-1]
        found, depth = [], 0
        for index, (at, line) in enumerate(lines):
            outside = depth == 0
            depth += sum(map(line.count, "([")) - sum(map(line.count, ")]"))
            previous = lines[index - 1][1]
            if self.language in ("python", "go"):
                whole = not re.search(r"[:,\\+|&.]$", line) and not re.search(
                    r"[,\\+|&.]$", previous
                )
            else:
                whole = line.endswith(";") and previous[-1] in ";{}"
            has_sibling = indent[index] in (indent[index - 1], indent[index + 1])
            plain = (
                re.match(r"\s*\w", line)
                and not OPENS_BLOCK.match(line)
                and not re.search("[{}]", line)
            )
            if index > 0 and outside and depth == 0 and whole and has_sibling and plain:
                found.append(at)
        return found


def reformat(code: Code, rng: random.Random) -> str:
    comment = "# checked" if code.language == "python" else "// checked"
    pieces: list[str] = []
    depth = 0
    for piece in code.pieces():
        depth += (piece == "(") - (piece == ")")
        if piece == "," and depth > 0 and rng.random() < 0.4:
            piece = f",  {comment}\n        "
        elif piece == "(" and rng.random() < 0.5:
            piece = "( "
        elif (
            piece.isspace()
            and "\n" in piece
            and pieces
            and pieces[-1] != "\\"
            and rng.random() < 0.3
        ):
            piece = "\n" + piece
        pieces.append(piece)
    return "".join(pieces)


def rename(code: Code, rng: random.Random) -> str:
    """Renames the function and whatever it assigns or takes, and changes its numbers."""
    bare = "\n".join(code.bare_lines())
    signature = bare[bare.find(code.name) :].partition(")")[0] + ")"
    names = set(re.findall(r"(?<![.>\w])([a-z_]\w*)\s*(?::?=[^=]|\bin\b)", bare))
    names |= set(re.findall(r"\b([a-z_]\w*)\s*[,:)]", signature)) | {code.name}
    fresh = {name: f"v{rng.randrange(10**6)}" for name in sorted(names - KEYWORDS)}
    pieces = code.pieces()
    for at, piece in enumerate(pieces):
        is_member = "".join(pieces[max(at - 2, 0) : at]).endswith((".", "->"))
        if piece in fresh and not is_member:
            pieces[at] = fresh[piece]
        elif re.fullmatch(r"[1-9]\d+", piece):
            pieces[at] = str(int(piece) + 1)
    return "".join(pieces)


def fresh_statement(code: Code, rng: random.Random) -> str:
    words = [
        word for word in code.tokens() if re.fullmatch(r"[a-z]\w*", word) and word not in KEYWORDS
    ]
    word = rng.choice(words or ["state"])
    statement = rng.choice(
        [
            f'trace_step("reached", {word})',
            f"step_count = step_count + weigh({word}, 2)",
            f"audit.record({word}, clock.now())",
        ]
    )
    return statement if code.language in ("python", "go") else statement + ";"


def edit_statement(code: Code, rng: random.Random, keep: bool, add: bool) -> str:
    lines = code.text.split("\n")
    at = rng.choice(code.simple_statements())
    indent = lines[at][: len(lines[at]) - len(lines[at].lstrip())]
    lines[at : at + 1] = [indent + fresh_statement(code, rng)] * add + [lines[at]] * keep
    return "\n".join(lines)


def rework(code: Code, rng: random.Random) -> str:
    """Renames, and then adds, changes and adds a statement."""
    text = rename(code, rng)
    for keep in (True, False, True):
        text = edit_statement(Code(code.language, code.name, text), rng, keep, add=True)
    return text


MUTATIONS: dict[str, Callable[[Code, random.Random], str]] = {
    "reformatted": reformat,
    "renamed": rename,
    "added": lambda code, rng: edit_statement(code, rng, keep=True, add=True),
    "removed": lambda code, rng: edit_statement(code, rng, keep=False, add=False),
    "changed": lambda code, rng: edit_statement(code, rng, keep=False, add=True),
    "renamed with three edits": rework,
}
