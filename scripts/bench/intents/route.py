"""Routes the benchmark's messages with semantic-router 1.1, which is given Toolgate's own vectors.

Reads {"vectors": {text: vector}, "fit": sets, "report": sets} from standard input, where sets are as in data.ts.
Writes, by aggregation and set, the route of each message of the report part. Each set gets the threshold that is
best on its fit part. The router's own fit() only calibrates confidences and keeps their order, so it is not called.
"""

import json
import sys
from statistics import mean
from typing import Literal, TypedDict

from semantic_router import IndexedRouter, Route
from semantic_router.encoders import DenseEncoder

Aggregation = Literal["mean", "max", "sum"]
AGGREGATIONS: list[Aggregation] = ["mean", "max", "sum"]


class Message(TypedDict):
    text: str
    intent: str | None


class Trial(TypedDict):
    examples: dict[str, list[str]]
    messages: list[Message]


class Choice(TypedDict):
    route: str | None
    confidence: float
    intent: str | None


class StoredEncoder(DenseEncoder):
    vectors: dict[str, list[float]]

    def __call__(self, docs: list[str]) -> list[list[float]]:
        return [self.vectors[text] for text in docs]


def choices_for(trials: list[Trial], encoder: StoredEncoder, aggregation: Aggregation) -> list[Choice]:
    choices: list[Choice] = []
    for trial in trials:
        routes = [Route(name=name, utterances=texts) for name, texts in trial["examples"].items()]
        router = IndexedRouter(encoder=encoder, routes=routes, aggregation=aggregation)
        for message in trial["messages"]:
            best = router(message["text"])
            assert not isinstance(best, list)
            choices.append({"route": best.name, "confidence": best.confidence or 0, "intent": message["intent"]})
    return choices


def best_threshold(choices: list[Choice]) -> float:
    """The one with the highest mean of two shares: messages that are right, and others that are left alone."""
    inside = [each for each in choices if each["intent"] is not None]
    right = [each["confidence"] for each in inside if each["route"] == each["intent"]]
    outside = [each["confidence"] for each in choices if each["intent"] is None]

    def quality(threshold: float) -> float:
        kept = sum(score >= threshold for score in right) / len(inside)
        return mean([kept, sum(score < threshold for score in outside) / len(outside)])

    return max((step / 100 for step in range(500)), key=quality)


def main() -> None:
    given = json.load(sys.stdin)
    encoder = StoredEncoder(name="stored", vectors=given["vectors"])
    routed: dict[str, dict[str, list[str | None]]] = {}
    for aggregation in AGGREGATIONS:
        routed[aggregation] = {}
        for name, trials in given["report"].items():
            threshold = best_threshold(choices_for(given["fit"][name], encoder, aggregation))
            choices = choices_for(trials, encoder, aggregation)
            routed[aggregation][name] = [each["route"] if each["confidence"] >= threshold else None for each in choices]
    json.dump(routed, sys.stdout)


if __name__ == "__main__":
    main()
