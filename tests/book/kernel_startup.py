"""Run by each kernel in which `make test` checks a chapter's stored outputs."""

if __name__ == "__main__":

    def _prepare():
        from pokerlib import _runs
        from pokerlib.panels.jupyter import LivePanel

        # On a slow machine a progress bar would appear, and count as an output.
        _runs._QUIET = float("inf")
        # Only a panel's first frame is an output. The rest would play on beside the later cells.
        LivePanel._run = lambda self, frames: None

    _prepare()
