"""The methods that turn a result into a report."""

import os
from pathlib import Path

from lexloom.atomic import replacing


class Shown:
    """A result with a page. The reports import the results, so they are imported late here."""

    def to_html(self, path: str | os.PathLike[str] | None = None) -> str:
        """A report that needs no other file and no network. It is written to any path given."""
        from lexloom.report.pages import page

        html = page(self)
        if path is not None:
            with replacing(Path(path).expanduser()) as draft:
                draft.write_bytes(html.encode())
        return html

    def _repr_html_(self) -> str:
        from lexloom.report.pages import notebook_frame

        return notebook_frame(self)
