#!/usr/bin/env python3
"""An adapter to start from, between `tycoon conform` and a game written in Python.

    tycoon conform "exec:python3 examples/adapter.py"

Have the four methods of `Game` call the game under test. As it stands it plays one plain throw.
"""

import json
import sys
from typing import Any

Message = dict[str, Any]


class Refused(Exception):
    """The action breaks a rule, and has changed nothing."""


class Unsupported(Exception):
    """The game has no such option, board or action."""


class Game:
    def __init__(self, start: Message) -> None:
        """Sets up the position that `start` gives, with its decks in that order."""
        if start["options"]:
            raise Unsupported
        self.board: list[Message] = start["edition"]["squares"]
        self.players: list[Message] = start["players"]
        self.waiting: Message = {"player": start["turn"], "for": "roll"}

    def act(self, token: str, words: list[str]) -> None:
        """Takes an action, such as ["roll", "3", "4"], and plays on until somebody must decide."""
        if token != self.waiting["player"]:
            raise Refused
        if words[0] != "roll" or self.waiting["for"] != "roll":
            raise Unsupported
        player = next(player for player in self.players if player["token"] == token)
        player["at"] += int(words[1]) + int(words[2])
        if player["at"] > len(self.board) or self.board[player["at"] - 1]["kind"] != "jail":
            raise Unsupported
        self.waiting["for"] = "manage"

    def time_up(self) -> None:
        """The agreed time has run out."""
        raise Unsupported

    def position(self) -> Message:
        """As much of the position as the game can tell. What is left out is not compared."""
        players = [{key: player[key] for key in ("token", "cash", "at")} for player in self.players]
        return {"players": players, "waiting": self.waiting}


def main() -> None:
    # The protocol is UTF-8, and has standard output to itself: what the game prints goes elsewhere.
    answers, sys.stdout = sys.stdout, sys.stderr
    for line in sys.stdin.buffer:
        message: Message = json.loads(line)
        try:
            if message["type"] == "start":
                game = Game(message)
            elif message["type"] == "act":
                game.act(message["player"], message["action"].split())
            else:
                game.time_up()
            answer = game.position()
        except Refused:
            answer = {"refused": True}
        except Unsupported:
            answer = {"unsupported": True}
        print(json.dumps(answer), file=answers, flush=True)


if __name__ == "__main__":
    main()
