"""Writes the vectors that hold the `sequence` scorer to CPython's difflib.

    python3 scripts/sequence-vectors.py > lib/validator/scorers/testing/sequence-vectors.jsonl

Each line is [called name, tool name, ratio]. The seed is fixed, so the output is too.
"""

import json
import random
from difflib import SequenceMatcher

WORDS = "get set read write file files git status search list user issue create run web url".split()
# Small alphabets make ties between matches; the others have case rules or lie beyond 16 bits.
ALPHABETS = ["ab", "abc_", "aAbB_.", "éÉßẞİıΣσς_", "文件读取搜索_", "😀🔧𝒜𐐀𐐨a_"]
# From 200 characters on, difflib ignores the common ones, so long names need rare ones too.
SKEWED = "a" * 30 + "_" * 10 + "bcdefghijklmnopqrstuvwxyz0123456789é文😀"

rng = random.Random(1)


def text(alphabet: str, length: int) -> str:
    return "".join(rng.choices(alphabet, k=length))


def identifier() -> str:
    words = rng.choices(WORDS, k=rng.randint(1, 4))
    return rng.choice(["_".join(words), ".".join(words), "".join(map(str.title, words))])


def damaged(name: str, edits: int) -> str:
    """Replaces a few short stretches of the name with others from it."""
    for _ in range(edits):
        at = rng.randrange(len(name))
        name = name[:at] + text(name, rng.randint(0, 2)) + name[at + rng.randint(0, 2) :] or name
    return name


def pairs() -> list[tuple[str, str]]:
    tools = [identifier() for _ in range(80)]
    long_tools = [text(SKEWED, length) for length in (199, 200, 201, 240, 299, 300) for _ in range(3)]
    return [
        *((identifier(), tool) for tool in tools),
        *((damaged(tool, 2), tool) for tool in tools),
        *((text(a, rng.randint(0, 14)), text(a, rng.randint(1, 14))) for a in ALPHABETS for _ in range(30)),
        # Only the first 256 characters of a called name are scored.
        *((damaged(tool, 12)[:256], tool) for tool in long_tools),
        *((text(SKEWED, 30), tool) for tool in long_tools[::3]),
        ("a" * 210, "a" * 200),
        ("b" + "a" * 210, "a" * 200),
    ]


for called, tool in pairs():
    ratio = SequenceMatcher(None, called.lower(), tool.lower()).ratio()
    print(json.dumps([called, tool, ratio], ensure_ascii=False, separators=(",", ":")))
