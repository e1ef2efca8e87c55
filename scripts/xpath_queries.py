"""Generates XPath 1.0 queries from a document's own tags and values, and malformed mutants.

A query is a list of tokens until `spell` joins them. The generator stays clear of four places
where libxml2 departs from XPath 1.0, and so cannot be the judge:

- `following::` from an attribute leaves out the descendants of its element.
- A number becomes a string with 15 digits at most, or with an exponent.
- A string such as `1e3` becomes a number, and not NaN.
- Namespace nodes have no place in document order.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

Tokens = list[str]

AXES = (
    *("child", "descendant", "descendant-or-self", "self", "parent", "ancestor"),
    *("ancestor-or-self", "following", "following-sibling", "preceding", "preceding-sibling"),
)
COMPARISONS = ("=", "=", "=", "!=", "!=", "<", "<=", ">", ">=")
COORDINATES = ("x", "y", "width", "height")
ODD_TAGS = (
    "button",
    "Calendar",
    "div",
    "or",
    "node",
    "text",
    "child",
    "Tab-Item",
    "Pane.1",
    "按钮",
)
ODD_ATTRIBUTES = ("name", "ControlType", "Value", "Value.Value", "IsSelected", "and")
ODD_STRINGS = ("", " ", "0", "1", " 2 ", "-1", "+1", "1.", ".5", "NaN", "Infinity", "true", "a  b")
ODD_NUMBERS = ("0", "1.0", "2.", ".5", "1.5", "2.5", "007", "100", "4294967297")
SPACES = (" ", "  ", "\t", "\n", "\r\n")
STRAY_TOKENS = (
    *"[]()/|@*,=<!-+:'\"$.#;{\\\u00a0\u201c",
    *("//", "::", "..", "==", "<>", "&&", "and", "or", "div", "1", "ends-with", "text()", "x:y"),
)


@dataclass(frozen=True)
class Sample:
    """One element, whose values make a test likely to hold somewhere."""

    tag: str
    attributes: dict[str, str]
    ancestors: Sequence[str]


def call(name: str, *arguments: Tokens) -> Tokens:
    listed = [token for argument in arguments for token in (",", *argument)]
    return [name, "(", *listed[1:], ")"]


def quoted(text: str) -> Tokens:
    if "'" in text:
        return ['"' + text.replace('"', "") + '"']
    return [f"'{text}'"]


class Generator:
    """`depth` is how many more levels of nesting an expression may have."""

    def __init__(self, samples: Sequence[Sample], seed: str) -> None:
        self.random = Random(seed)
        self.samples = samples
        self.sample = samples[0]

    def query(self) -> Tokens:
        self.sample = self.random.choice(self.samples)
        return self.one_of(
            (8, lambda: ["//", *self.steps(3)]),
            (4, lambda: ["//", "*", "[", *self.boolean(3), "]"]),
            (4, lambda: self.group(3, lambda: ["//", *self.steps(1)])),
            (2, lambda: ["//", *self.steps(2), "|", "//", *self.steps(2)]),
            (2, self.absolute_path),
            (2, lambda: self.nodes(3)),
        )

    def mutant(self) -> Tokens:
        tokens = self.query()
        at = self.random.randrange(len(tokens))
        before, token, after = tokens[:at], tokens[at], tokens[at + 1 :]
        stray = self.random.choice(STRAY_TOKENS)
        return self.random.choice(
            (
                [*before, *after],
                [*before, token],
                [*before, token, token, *after],
                [*before, stray, *after],
                [*before, stray, token, *after],
                [*before, *after[:1], token, *after[1:]],
                [*before, token[:1], " ", token[1:], *after],
            )
        )

    def spell(self, tokens: Tokens) -> str:
        airiness = self.random.choice((0, 0, 0, 0.2, 1))
        query = ""
        for token in (*tokens, ""):
            would_merge = re.search(r"[\w.-]\Z", query) and re.match(r"[\w.-]", token)
            if would_merge or self.random.random() < airiness:
                query += self.random.choice(SPACES)
            query += token
        return query

    def one_of(self, *choices: tuple[float, Callable[[], Tokens]]) -> Tokens:
        weights, makers = zip(*choices, strict=True)
        tokens: Tokens = self.random.choices(makers, weights)[0]()
        return tokens

    def word(self, *words: str) -> str:
        return self.random.choice(words)

    def absolute_path(self) -> Tokens:
        tokens = self.random.choice(([], [], ["."]))
        for tag in (*self.sample.ancestors, self.sample.tag):
            tokens += [self.word("/", "/", "/", "//"), self.word(tag, tag, "*")]
            tokens += self.predicate(1) if self.random.random() < 0.2 else []
        return tokens

    def nodes(self, depth: int) -> Tokens:
        deeper = max(depth, 0) / 3
        return self.one_of(
            (8, lambda: self.steps(depth)),
            (1, lambda: [".", self.word("/", "//"), *self.steps(depth)]),
            (1, lambda: [self.word("/", "//"), *self.step(depth - 1)]),
            (2, lambda: [*self.step(depth - 1), self.word("/", "/", "//"), *self.attribute()]),
            (deeper, lambda: self.group(depth, lambda: self.steps(depth - 1))),
            (deeper, lambda: ["(", *self.nodes(depth - 1), "|", *self.nodes(depth - 1), ")"]),
            (0.1, lambda: ["(", "/", ")"]),
            (0.1, lambda: call("id", quoted(self.sample.attributes["AutomationId"]))),
        )

    def group(self, depth: int, path: Callable[[], Tokens]) -> Tokens:
        union = ["|", *path()] if self.random.random() < 0.3 else []
        tokens = [
            "(",
            *path(),
            *union,
            ")",
            *self.predicate(depth - 1),
            *self.predicates(depth - 2),
        ]
        return tokens + (["/", *self.step(depth - 1)] if self.random.random() < 0.3 else [])

    def steps(self, depth: int) -> Tokens:
        tokens = self.step(depth)
        for _ in range(self.random.choice((0, 0, 0, 1, 1, 2)) if depth > 0 else 0):
            tokens += [self.word("/", "/", "/", "//"), *self.step(depth - 1)]
        return tokens

    def step(self, depth: int) -> Tokens:
        from_attribute = ("parent", "ancestor", "preceding")
        return self.one_of(
            (8, lambda: [*self.node_test(), *self.predicates(depth)]),
            (8, lambda: [self.word(*AXES), "::", *self.node_test(), *self.predicates(depth)]),
            (2, lambda: [self.word("..", "..", ".")]),
            (1, lambda: [*self.attribute(), *self.attribute_predicate(), "/", ".."]),
            (0.5, lambda: [*self.attribute(), "/", self.word(*from_attribute), "::", "*"]),
            (0.1, lambda: ["namespace", "::", "*", "/", ".."]),
        )

    def node_test(self) -> Tokens:
        return self.one_of(
            (10, lambda: ["*"]),
            (6, lambda: [self.sample.tag]),
            (3, lambda: [self.random.choice(self.samples).tag]),
            (2, lambda: call("node")),
            (0.3, lambda: [self.word(*ODD_TAGS)]),
            (0.2, lambda: call(self.word("text", "comment", "processing-instruction"))),
            (0.05, lambda: call("processing-instruction", quoted("xml"))),
        )

    def predicates(self, depth: int) -> Tokens:
        count = self.random.choice((0, 1, 1, 1, 2)) if depth >= 0 else 0
        return [token for _ in range(count) for token in self.predicate(depth)]

    def predicate(self, depth: int) -> Tokens:
        inner = self.one_of(
            (6, lambda: self.boolean(depth - 1)),
            (3, self.position),
            (2, lambda: self.anything(depth - 1)),
        )
        return ["[", *inner, "]"]

    def position(self) -> Tokens:
        bound = self.one_of(
            (6, lambda: [self.word("1", "1", "2", "2", "3", "5")]),
            (2, lambda: call("last")),
            (2, lambda: [*call("last"), self.word("-", "-", "+", "div"), self.word("1", "2")]),
            (1, lambda: [self.word(*ODD_NUMBERS)]),
        )
        return self.one_of(
            (4, lambda: bound),
            (3, lambda: self.compare(call("position"), bound)),
            (1, lambda: self.compare([*call("position"), "mod", "2"], [self.word("0", "1")])),
        )

    def attribute_name(self) -> str:
        common = ("Name", "AutomationId", "ClassName")
        pools = (common, list(self.sample.attributes), ODD_ATTRIBUTES)
        return self.random.choice(self.random.choices(pools, (10, 10, 1))[0])

    def attribute(self) -> Tokens:
        axis = self.one_of((9, lambda: ["@"]), (1, lambda: ["attribute", "::"]))
        return axis + self.one_of(
            (20, lambda: [self.attribute_name()]), (2, lambda: ["*"]), (0.3, lambda: call("node"))
        )

    def attribute_predicate(self) -> Tokens:
        subject = self.random.choice(
            (["."], call("name"), call("string"), call("normalize-space"), call("string-length"))
        )
        name = self.attribute_name()
        other = self.random.choice((quoted(name), self.value(name), [self.word("0", "4", "5")]))
        return self.random.choice(([], ["[", *self.compare(subject, other), "]"], ["[", "2", "]"]))

    def value(self, name: str) -> Tokens:
        return quoted(self.sample.attributes.get(name, ""))

    def part_of_value(self, name: str) -> Tokens:
        text = self.sample.attributes.get(name, "")
        start = self.random.choice((0, self.random.randint(0, len(text))))
        return quoted(text[start : start + self.random.randint(0, 6)])

    def compare(self, left: Tokens, right: Tokens) -> Tokens:
        if self.random.random() < 0.3:
            left, right = right, left
        return [*left, self.word(*COMPARISONS), *right]

    def anything(self, depth: int) -> Tokens:
        if self.random.random() < 0.2:
            return self.attribute()
        return self.random.choice((self.nodes, self.number, self.string, self.boolean))(depth)

    def operand(self, depth: int) -> Tokens:
        """Parentheses are often left out, which tries the order of the operators."""
        tokens = self.anything(depth)
        return ["(", *tokens, ")"] if self.random.random() < 0.5 else tokens

    def boolean(self, depth: int) -> Tokens:
        name, deeper = self.attribute_name(), max(depth, 0)
        search = self.word("contains", "starts-with")
        junction = self.word("and", "or")
        return self.one_of(
            (4, lambda: self.compare(["@", name], self.value(name))),
            (2, lambda: call(search, ["@", name], self.part_of_value(name))),
            (1, lambda: self.compare(self.number(0), self.number(0))),
            (0.5, lambda: self.compare(call("name"), quoted(self.sample.tag))),
            (0.3, lambda: call(self.word("true", "false"))),
            (0.1, lambda: call("lang", quoted("en"))),
            (3 * deeper, lambda: self.compare(self.operand(depth - 1), self.operand(depth - 1))),
            (deeper, lambda: self.compare(self.string(depth), self.string(depth - 1))),
            (deeper, lambda: self.compare(self.number(depth), self.number(depth - 1))),
            (2 * deeper, lambda: [*self.boolean(depth - 1), junction, *self.boolean(depth - 1)]),
            (deeper, lambda: [*self.operand(depth - 1), junction, *self.position()]),
            (
                2 * deeper,
                lambda: call(self.word("not", "not", "boolean"), self.anything(depth - 1)),
            ),
            (deeper, lambda: call(search, self.string(depth), self.string(depth - 1))),
        )

    def number(self, depth: int) -> Tokens:
        edge, deeper = self.random.choice(COORDINATES), max(depth, 0)
        operator = self.word("+", "-", "*", "div", "mod")
        rounding = self.word("floor", "ceiling", "round")
        return self.one_of(
            (2, lambda: [self.word("1", "2", "3", *ODD_NUMBERS)]),
            (1, lambda: [re.sub(r"\D", "", self.sample.attributes[edge]) or "0"]),
            (2, lambda: call("number", ["@", edge])),
            (2, lambda: call(self.word("position", "position", "last"))),
            (0.2, lambda: call(self.word("number", "string-length"))),
            (2, lambda: call("string-length", self.string(depth - 1))),
            (2 * deeper, lambda: call("count", self.nodes(depth - 1))),
            (deeper, lambda: call("sum", [*self.step(depth - 1), "/", "@", edge])),
            (deeper, lambda: call("number", self.anything(depth - 1))),
            (
                deeper,
                lambda: call(rounding, [*self.number(depth - 1), "div", self.word("2", "4")]),
            ),
            (3 * deeper, lambda: [*self.number(depth - 1), operator, *self.number(depth - 1)]),
            (deeper, lambda: ["-", *self.number(depth - 1)]),
        )

    def string(self, depth: int) -> Tokens:
        name, deeper = self.attribute_name(), max(depth, 0)
        naming = self.word("name", "local-name", "name", "local-name", "namespace-uri")
        cut = self.word("substring-before", "substring-after")

        def inner() -> Tokens:
            return self.string(depth - 1)

        def numbers() -> list[Tokens]:
            return [self.number(depth - 1) for _ in range(self.random.randint(1, 2))]

        def quarters() -> Tokens:
            whole = call("round", ["(", *self.number(depth - 1), ")", "mod", "1000"])
            return [*whole, "div", "4"]

        return self.one_of(
            (5, lambda: ["@", name]),
            (2, lambda: self.value(name)),
            (1, lambda: self.part_of_value(name)),
            (1, lambda: quoted(self.random.choice(ODD_STRINGS))),
            (0.5, lambda: call(self.word(naming, "string", "normalize-space"))),
            (deeper, lambda: call(naming, self.nodes(depth - 1))),
            (deeper, lambda: call("string", self.nodes(depth - 1))),
            (deeper, lambda: call("string", self.random.choice((quarters(), self.boolean(0))))),
            (deeper, lambda: call("concat", *(inner() for _ in range(self.random.randint(2, 3))))),
            (deeper, lambda: call(cut, ["@", name], self.part_of_value(name))),
            (2 * deeper, lambda: call("substring", inner(), *numbers())),
            (deeper, lambda: call("normalize-space", inner())),
            (deeper, lambda: call("translate", inner(), self.part_of_value(name), inner())),
        )
