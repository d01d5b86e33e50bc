"""Runs `appledial`, and notes when each commit began and how long it took.

On exit it writes the notes to commits.json in the data folder.
"""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

from appledial.cli import main
from appledial.store.database import Database

_commits: list[tuple[float, float]] = []
_transaction = Database.transaction


@contextmanager
def _timed(database: Database) -> Iterator[None]:
    with _transaction(database):
        yield
        began = perf_counter()
    _commits.append((began, perf_counter() - began))


if __name__ == "__main__":
    Database.transaction = _timed  # type: ignore[method-assign,assignment]
    main(standalone_mode=False)
    Path(sys.argv[sys.argv.index("--data") + 1], "commits.json").write_text(json.dumps(_commits))
