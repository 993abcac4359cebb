"""Records of hands: simulated, or read from PHH and PokerStars files."""

from typing import TYPE_CHECKING

from pokerlib._lazy import lazily

if TYPE_CHECKING:
    from pokerlib.histories._money import Money
    from pokerlib.histories.formats.phh.writer import to_phh, write_hands
    from pokerlib.histories.hand import Hand
    from pokerlib.histories.log import Log, Remark, read_hands
else:
    __getattr__, __dir__ = lazily(__name__)

__all__ = ["Hand", "Log", "Money", "Remark", "read_hands", "to_phh", "write_hands"]
