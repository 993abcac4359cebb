"""The verdicts on the long game stay as they are."""

import runpy

from pokerbook.site import SOURCES


def module():
    return runpy.run_path(str(SOURCES / "book/pokerbook/replications" / "long_game.py"))


def test_verdicts():
    image, calling, levels = module()["claims"]()
    assert (image[2], calling[2], levels[2]) == ("holds in part", "holds", "holds in part")
    assert f"the Mouse by {18 / 220:.2f}" in levels[1]


def test_jain_and_mishras_open_problems():
    loaded = runpy.run_path(str(SOURCES / "book/pokerbook/replications" / "open_problems.py"))
    assert [row[2] for row in loaded["claims"]()] == ["holds", "does not hold", "holds"]
    loaded["ROWS"]["any thresholds v switch"] = loaded["ROWS"]["any thresholds v Jackal"]
    assert [*loaded["claims"]()][-1][2] == "does not hold"
