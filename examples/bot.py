#!/usr/bin/env python3
"""A Property Tycoon bot to start from: it buys and builds, but keeps some cash in hand.

    tycoon simulate --agents "exec:python3 examples/bot.py,buyer" --games 100
"""

import io
import json
import sys
from typing import Any, Optional

Message = dict[str, Any]

RESERVE: int = 100


def first(legal: list[str], *verbs: str) -> Optional[str]:
    """The first legal action with the earliest of these verbs."""
    return next((action for verb in verbs for action in legal if action.split()[0] == verb), None)


def decide(start: Message, question: Message) -> str:
    """The answer to one `decide` line, in the game that `start` opened."""
    legal: list[str] = question["legal"]
    cash: int = next(p["cash"] for p in question["players"] if p["token"] == start["you"])
    squares: list[Message] = start["edition"]["squares"]

    if question["waiting"] == "bid":
        bid = min(squares[question["square"] - 1]["price"], question["bid"]["max"] - RESERVE)
        return f"bid {bid}" if bid >= question["bid"]["min"] else "pass"
    if question["waiting"] == "manage":
        action = first(legal, "build", "redeem")
        return action if action and cash > 3 * RESERVE else "end"
    if question["waiting"] == "debt":
        return first(legal, "mortgage", "demolish", "sell") or legal[0]
    return first(legal, "buy", "decline", "use-card", "pay", "stay", "reject") or legal[0]


def main() -> None:
    start: Message = {}
    # The protocol is UTF-8 whatever the system's own encoding, and each answer must be flushed.
    with io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8") as out:
        for line in sys.stdin.buffer:
            message: Message = json.loads(line)
            if message["type"] == "start":
                start = message
            elif message["type"] == "decide":
                print(decide(start, message), file=out, flush=True)


if __name__ == "__main__":
    main()
