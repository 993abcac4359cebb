"""What a panel shows. Every view also draws itself in a notebook."""

from pokerlib.views.charts import bars, chart, curves, heatmap, scatter
from pokerlib.views.grids import grid
from pokerlib.views.playing_cards import cards
from pokerlib.views.tables import matrix, stats, table
from pokerlib.views.trees import tree
from pokerlib.views.view import View, row, tag, text

__all__ = [
    "View",
    "bars",
    "cards",
    "chart",
    "curves",
    "grid",
    "heatmap",
    "matrix",
    "row",
    "scatter",
    "stats",
    "table",
    "tag",
    "text",
    "tree",
]
