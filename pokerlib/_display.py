"""Lets a result draw itself in a notebook."""

from __future__ import annotations


class Drawn:
    """Base of the objects that have a picture in `pokerlib.views`."""

    __slots__ = ()

    def _repr_html_(self) -> str | None:
        from pokerlib.views.results import picture

        view = picture(self)
        return None if view is None else view._repr_html_()
