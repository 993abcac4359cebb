"""What a panel shows. Every view also draws itself in a notebook."""

from pokerlib.views.charts import COLOURS, bars, chart, curves, heatmap, scatter
from pokerlib.views.grids import grid
from pokerlib.views.playing_cards import cards
from pokerlib.views.tables import matrix, stats, table
from pokerlib.views.trees import tree
from pokerlib.views.view import Spec, View, as_view, row, tag, text

__all__ = [
    "COLOURS",
    "Spec",
    "View",
    "as_view",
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
