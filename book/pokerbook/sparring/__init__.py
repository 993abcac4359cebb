"""Sixteen simple opponents at heads-up no-limit hold'em, on which to try a bot that learns.

They play by thresholds and tables, and share no code with any bot's model of an opponent. Tune a
bot against `TUNING`, and report how it does against `HELD_OUT`. Each maps names to policies, and
each policy has a `description` of one line.
"""

from pokerbook.sparring._held_out import HELD_OUT
from pokerbook.sparring._partner import HANDS_BEFORE_CHANGE, Changer
from pokerbook.sparring._tuning import TUNING

__all__ = ["HANDS_BEFORE_CHANGE", "HELD_OUT", "TUNING", "Changer"]
