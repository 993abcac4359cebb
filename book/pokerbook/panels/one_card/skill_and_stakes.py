"""Chapter 4: what the Eagle wins from a style as the limits rise, and as the style bluffs."""

from __future__ import annotations

import math
from dataclasses import replace

from pokerbook.shared.one_card import threshold
from pokerlib.games import Game, pared_down
from pokerlib.panels import Choice, Slider, panel
from pokerlib.players import Style
from pokerlib.solvers import tree_values
from pokerlib.views import View, bars, curves, stats

SIZES = {"The least": 0.0, "The pot": 1.0, "The most": math.inf}
BLUFFS = (0, 5, 10, 15, 20, 30, 50)  # in a hundred
STACK = 20


def games(stack: int) -> dict[str, Game]:
    """Burns's game, and four ways to raise its stakes."""
    return {
        "Fixed": pared_down(),
        "Pot": pared_down(limit="pot"),
        "Spread": pared_down(limit="spread", max_bet=6),
        "No limit": pared_down(limit="no", stack=stack),
        "2 rounds": pared_down(rounds=2),
    }


def loss(style: Style, game: Game) -> float:
    """The Eagle's face-off against a style, read off its two trees: half the work of playing it."""
    return round(sum(float(tree_values(game, s, style).values.mean()) for s in (0, 1)) / 2, 9) + 0.0


@panel(
    x=threshold(6, "You play from"),
    y=threshold(8, "You raise from"),
    bluff=Slider(0, BLUFFS[-1], 0, label="You bluff (%)"),
    size=Choice(tuple(SIZES), label="You bet"),
    game=Choice(tuple(games(STACK)), label="Game"),
    stack=Slider(5, 100, STACK, step=5, label="No-limit stack"),
)
def skill_and_stakes(x: int, y: int, bluff: int, size: str, game: str, stack: int) -> list[View]:
    """What the Eagle wins from your style."""
    you, rules = Style(x, y, size=SIZES[size], bluff=bluff / 100), games(stack)
    by_game = {name: loss(you, each) for name, each in rules.items()}
    rates = sorted({*BLUFFS, bluff})
    by_rate = [loss(replace(you, bluff=rate / 100), rules[game]) for rate in rates]
    return [
        stats(
            {
                f"Your loss a game ({game.lower()})": f"{by_game[game]:.3f}",
                "If you never bluffed": f"{by_rate[0]:.3f}",
            }
        ),
        bars(
            list(by_game),
            list(by_game.values()),
            title="The Eagle's winnings in each game",
            y_title="Chips a game",
            height=150,
        ),
        curves(
            [rate / 100 for rate in rates],
            by_rate,
            title=f"The Eagle's winnings as you bluff more ({game.lower()})",
            x_title="Share of your weak cards that bluff",
            y_title="Chips a game",
            x_format="%",
            x_rules={"you": bluff / 100},
            y_rules={"": 0},
            height=170,
        ),
    ]
