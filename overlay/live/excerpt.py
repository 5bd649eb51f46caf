"""Which rows of long standings to show where there is room for only a few."""

from scoring.standings import Row, Standings


def excerpt(table: Standings, room: int) -> list[tuple[int, Row]]:
    """Rows with their positions from 1: those playing, those beside a cut line, then the top."""
    beside = {cut.after + offset for cut in table.cuts for offset in (0, 1)}
    numbered = list(enumerate(table.rows, 1))
    wanted = sorted(
        numbered, key=lambda item: (item[0] > 1, not item[1].playing, item[0] not in beside)
    )
    return sorted(wanted[:room], key=lambda item: item[0])
