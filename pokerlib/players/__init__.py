"""Players: Burns's styles and his expert, the hold'em bots, and the arithmetic of a call."""

from typing import TYPE_CHECKING

from pokerlib._lazy import lazily

if TYPE_CHECKING:
    from pokerlib.players._bot import bot
    from pokerlib.players._odds import break_even, call_value
    from pokerlib.players.adaptive.bot import Adaptive
    from pokerlib.players.bayesian.curves import BettingCurves
    from pokerlib.players.bayesian.ehs import EHS
    from pokerlib.players.bayesian.ev_tree import EVTree
    from pokerlib.players.bayesian.squires import Bayesian, Frequentist
    from pokerlib.players.cases.case_base import CaseBase
    from pokerlib.players.cases.case_based import CaseLearner, Casper
    from pokerlib.players.local_best_response import LocalBestResponse
    from pokerlib.players.one_card.eagle import Eagle
    from pokerlib.players.one_card.styles import EXTREMES, NOVICES, Cheater, Style
    from pokerlib.players.registry import Player, player
    from pokerlib.players.rules.poki import Poki
    from pokerlib.players.rules.profile import Profile
    from pokerlib.players.simulation.simulators import AKI, PokiSim
    from pokerlib.players.tournament.icm import ICM
    from pokerlib.players.tournament.push_table import push_range
    from pokerlib.players.tournament.systems import Moshman, Sklansky, System, key_number
else:
    __getattr__, __dir__ = lazily(__name__)

__all__ = [
    "AKI",
    "EHS",
    "EXTREMES",
    "ICM",
    "NOVICES",
    "Adaptive",
    "Bayesian",
    "BettingCurves",
    "CaseBase",
    "CaseLearner",
    "Casper",
    "Cheater",
    "EVTree",
    "Eagle",
    "Frequentist",
    "LocalBestResponse",
    "Moshman",
    "Player",
    "Poki",
    "PokiSim",
    "Profile",
    "Sklansky",
    "Style",
    "System",
    "bot",
    "break_even",
    "call_value",
    "key_number",
    "player",
    "push_range",
]
