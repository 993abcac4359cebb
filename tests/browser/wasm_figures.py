"""Figures that must not depend on the platform. `test_wasm.py` runs this file in two places."""

import numpy as np

import pokerlib as pl
from pokerlib.cards import best_hand, category, evaluate
from pokerlib.cards.showdown import run_outs, unseen
from pokerlib.strength import all_strengths, starting_hands

TABLES = [
    (["random", "random"], {}),  # more deals than 32 bits can count
    (["QQ+, AKs:0.5", "15%"], {}),
    (["AsAh", "KsKh"], {"dead": "2c"}),
    (["30%", "random"], {"board": "9h8h2c", "dead": "Ah"}),
    (["AK", "QQ+", "76s:0.5, AA"], {"board": "Qs7h2s"}),
    (["AA", "random", "random"], {"trials": 70_000, "seed": 1}),
    (["22+, AK:0.3", "15%", "AsKs"], {"trials": 20_000, "seed": 2**40}),
    (["AA, KK:0.02", "AA, AKs:0.03", "AA, AQs:0.01"], {"trials": 5000}),
    (["20%", "random", "random"], {"precision": 0.003}),
]


def figures():
    """Values that must be equal, and lists of floats that may differ by rounding."""
    decks = np.random.default_rng(0).random((5000, 52)).argsort(axis=1)
    exact = {f"{size} cards": evaluate(decks[:, :size]).tolist() for size in (5, 6, 7)}
    exact["categories"] = np.bincount(category(evaluate(run_outs((), unseen(), 5)))).tolist()
    exact["names"] = [repr(best_hand(deck[:7])) for deck in decks[:20]]
    texts = ["15%", "a♠10♠, 22–55@25", "[50]Ax[/50], T9s-65s", "random:0.1, KK+"]
    exact["ranges"] = [str(pl.Range(text)) for text in texts]
    close = {"table": starting_hands().equity, "mixture": pl.Range("Ax and 10% any two").weights}
    for hands, options in TABLES:
        found, name = pl.equity(*hands, **options), f"{hands} {options}"
        exact[name] = found.exact
        close[name] = np.r_[found.equity, found.win, found.tie, found.stderr, found.trials]
    for board in "", "3h4cJh", "9h8h7h7c", "9h8h7h7cAs":
        close[f"all on {board}"] = all_strengths(board, "random:0.1, 20%").transitions
        close[f"one on {board}"] = pl.hand_strength("AdQc", board).transitions
    close["one card ahead"] = all_strengths("3h4cJh", lookahead=1).transitions
    close = {name: array.ravel().tolist() for name, array in close.items()}
    return {"bits": 8 * np.dtype(np.intp).itemsize, "exact": exact, "close": close}
