"""CSV and TSV files. Every cell is read as a string."""

import csv
import io
from collections.abc import Iterator
from itertools import islice

from toughqa.data.formats.record import FormatError, IsHeader, Record
from toughqa.data.formats.table import create_header_error, find_header_index, generate_records

_SEPARATORS = ",;\t|"


def read_delimited(text: str, is_header: IsHeader) -> Iterator[Record]:
    """Parse delimited text, detecting its separator and header row.

    Args:
        text: The content of the file.
        is_header: Tests whether names include the required columns.

    Yields:
        A record for each data row.

    Raises:
        FormatError: There is no header row, a quotation mark is misplaced, or a row has too many cells
            or is cut short.
    """
    csv.field_size_limit(max(len(text), csv.field_size_limit()))

    # Line endings inside a cell are preserved, since an answer's offset may count them.
    stream = io.StringIO(text, "")

    def parse_rows(separator: str, strict: bool = False) -> Iterator[list[str]]:
        stream.seek(0)
        return csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=strict)

    def ends_abruptly() -> bool:
        return stream.tell() == len(text) and not text.endswith(("\n", "\r"))

    for separator in _SEPARATORS:
        if (header_index := find_header_index(parse_rows(separator), is_header)) is not None:
            break
    else:
        raise create_header_error(
            cells for separator in _SEPARATORS for cells in islice(parse_rows(separator), 1)
        )
    location = "the header"
    try:
        for record in generate_records(parse_rows(separator, strict=True), header_index, "", ends_abruptly):
            location = record.location
            yield record
    except csv.Error as error:
        raise FormatError(
            f"after {location}: a quotation mark is misplaced ({error}); "
            "put the cell in quotes, and double the quotes inside it"
        ) from error
