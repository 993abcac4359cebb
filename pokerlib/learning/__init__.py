"""Learning opponents: as they play a small game, and from records of hold'em hands."""

from typing import TYPE_CHECKING

from pokerlib._lazy import lazily

if TYPE_CHECKING:
    from pokerlib.learning.fitting.em import fit
    from pokerlib.learning.fitting.fitted import Fitted
    from pokerlib.learning.fitting.scoring import forecasts, log_loss
    from pokerlib.learning.online.learners import BayesianLearner, FrequencyLearner
    from pokerlib.learning.online.priors import Prior, dirichlet_prior, type_prior
    from pokerlib.learning.tracking.statistics import PlayerStatistics, Rate, Statistics, statistics
else:
    __getattr__, __dir__ = lazily(__name__)

__all__ = [
    "BayesianLearner",
    "Fitted",
    "FrequencyLearner",
    "PlayerStatistics",
    "Prior",
    "Rate",
    "Statistics",
    "dirichlet_prior",
    "fit",
    "forecasts",
    "log_loss",
    "statistics",
    "type_prior",
]
