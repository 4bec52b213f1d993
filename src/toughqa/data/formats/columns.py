"""Maps column names to fields, with the same rules for every format."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from toughqa.data.formats.data_frame import ROW_NUMBER_COLUMN
from toughqa.data.formats.record import Fields, FormatError, format_columns
from toughqa.data.formats.values import format_scalar, parse_boolean
from toughqa.utils.errors import InputError

# For each field, patterns of normalized names, by precedence: the first that matches a column is used.
_QUESTION_PATTERNS = {
    "question": [
        *("question", "questions|question text", "query|q", "user input", "disfluent question"),
        "queries|question texts|user inputs|disfluent questions",
    ],
    "context": [
        "context|passage",
        "(retrieved )?contexts|passages|paragraphs?|(context|passage) text",
        "text|document|story|content",
        "((context|passage) )?texts|documents|stories|contents",
    ],
    "id": [
        *("id", "ids|qid|(question|qas|q) id", "(example|query) id", "uid"),
        "[qu]ids|(question|qas|q|example|query) ids",
        ROW_NUMBER_COLUMN,
    ],
}
_RAGAS_CONTEXT_NAMES = ("contexts", "retrieved contexts")
_GROUND_TRUTH_PATTERN = "ground truth(s| answers?)?"
_LABEL_PATTERN = (
    rf"(gold|correct|expected|reference|true|right) answers?( \d+)?|gold|expected|{_GROUND_TRUTH_PATTERN}"
)
EXAMPLE_PATTERNS = _QUESTION_PATTERNS | {
    "answer": [
        r"answers?( \d+)?( texts?)?( \d+)?",
        _LABEL_PATTERN,
        *("reference", "references|golds"),
    ],
    "answer_start": [
        r"answers?( \d+)?( answer)? starts?( \d+)?",
        *("start (char|index|offset)", "start (chars|indexes|indices|offsets)"),
    ],
    "answer_category": ["answer category"],
    "is_impossible": ["is impossible", "impossible|(is )?unanswerable"],
    "is_answerable": ["(is )?answerable|has answer"],
    **{
        name: [name.replace("_", " ")]
        for name in ("title", "kind", "suite", "source_id", "source_passage", "tags")
    },
}
PREDICTION_PATTERNS = _QUESTION_PATTERNS | {
    "context": _QUESTION_PATTERNS["context"][:2],
    "prediction": [
        "predictions?( text)?|predicted( (answer|text))?|pred|model answer",
        "response",
        "(generated|llm|model|system) (answer|output|response)",
        "answer( text)?|text|output",
    ],
    "score": ["probability", "score", "confidence"],
    "model": ["model", "model name"],
}
_REPEATABLE_FIELDS = {"answer", "answer_start"}
_MAPPABLE_FIELDS = (
    *("question", "context", "answer", "answer_start", "id", "title"),
    *("kind", "is_impossible", "is_answerable", "prediction"),
)


class ColumnResolver:
    """Finds the columns of each field, and records the overrides that no column has matched."""

    def __init__(self, patterns: Mapping[str, list[str]], overrides: Mapping[str, str] | None = None) -> None:
        """Create a resolver.

        Args:
            patterns: Regular expressions for each field's normalized column name, in order of precedence.
            overrides: Column names by field. A record without that column falls back to `patterns`.

        Raises:
            InputError: `overrides` has an unknown field.
        """
        if unknown := (overrides or {}).keys() - set(_MAPPABLE_FIELDS):
            raise InputError(
                f"--column {min(unknown)}: no such field; choose from {', '.join(_MAPPABLE_FIELDS)}"
            )
        self._patterns = patterns
        self._overrides = {field: name for field, name in (overrides or {}).items() if field in patterns}
        self.unmatched_overrides = dict(self._overrides)
        self._find_columns = lru_cache(maxsize=1024)(self._match_column_names)

    def has_fields(self, names: Iterable[str], *fields: str) -> bool:
        """Return whether the column `names` provide all of `fields`."""
        return self._find_columns(tuple(names)).keys() >= set(fields)

    def resolve(self, fields: Fields) -> dict[str, list[str]]:
        """Find the columns of each field in one record.

        Args:
            fields: The record's values by column name.

        Returns:
            The column names by field, for the fields that are present.

        Raises:
            FormatError: Two columns of a single-valued field have different values.
        """
        columns = self._find_columns(tuple(fields))
        for field, column_names in columns.items():
            if (
                column_names[1:]
                and field not in _REPEATABLE_FIELDS
                and any(fields[name] != fields[column_names[0]] for name in column_names[1:])
            ):
                raise FormatError(
                    f"two columns stand for '{field}' ({format_columns(column_names)}); "
                    f"rename one, or choose with --column {field}=NAME"
                )
        return columns

    def require_unambiguous_label(self, fields: Fields) -> None:
        """Raise `FormatError` if `answer` in `fields` may be a reply, since another label differs from it."""
        if "answer" in self._overrides or not (label_names := _list_label_names(tuple(fields))):
            return
        if not _may_be_reply(columns := self._find_columns(tuple(fields))):
            return
        answer = format_scalar(fields[answer_column := columns["answer"][0]]).strip()
        if answer.startswith(("[", "{")):  # a list of accepted answers is no reply
            return
        for name in label_names:
            value = fields[name]
            is_grade = _is_boolean(value) and not _is_boolean(answer)  # it says whether the reply is correct
            if not is_grade and format_scalar(value).strip() not in ("", answer):
                raise FormatError(
                    f"{answer_column!r} and {name!r} differ, and either could be the label; "
                    "choose with --column answer=NAME"
                )

    def _match_column_names(self, names: tuple[str, ...]) -> dict[str, list[str]]:
        normalized = {name: normalize_name(name) for name in names}
        columns = {}
        for field, target in self._overrides.items():
            matches = [name for name in names if normalized[name] == normalize_name(target)]
            if matches := [target] if target in names else matches:
                columns[field] = matches
                self.unmatched_overrides.pop(field, None)
        for field, patterns in self._patterns.items():
            unused = [
                name for name in names if not any(name in column_names for column_names in columns.values())
            ]
            for pattern in patterns:
                if matches := [name for name in unused if re.fullmatch(pattern, normalized[name])]:
                    columns.setdefault(field, matches)
        if "answer" in columns and "answer" not in self._overrides:
            columns["answer"] = _find_labels_beside_reply(normalized, columns) or columns["answer"]
        # Haystack's annotation tool calls the answer `text`.
        text_columns = [
            name for name in names if normalized[name] == "text" and name not in columns.get("context", ())
        ]
        return {"answer": text_columns} | columns if text_columns and "answer_start" in columns else columns


def _find_labels_beside_reply(normalized: Mapping[str, str], columns: Mapping[str, list[str]]) -> list[str]:
    """Return the label columns if `answer` is the system's reply, as in a sheet of results."""
    if not _may_be_reply(columns):
        return []
    # Outside ragas's layouts, a `reference` may be a citation. A `correct answer` may be a grade.
    is_ragas = any(normalized[name] in _RAGAS_CONTEXT_NAMES for name in columns.get("context", ()))
    for pattern in (
        _GROUND_TRUTH_PATTERN,
        *["reference"] * is_ragas,
        "(gold|expected|reference) answers?",
    ):
        if matches := [name for name in normalized if re.fullmatch(pattern, normalized[name])]:
            return matches
    return []


@lru_cache(maxsize=1024)
def _list_label_names(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for name in names if re.fullmatch(_LABEL_PATTERN, normalize_name(name)))


def _may_be_reply(columns: Mapping[str, list[str]]) -> bool:
    names = set(map(normalize_name, columns.get("answer", ())))
    return bool(names) and names <= {"answer", "answers"} and "answer_start" not in columns


def _is_boolean(value: object) -> bool:
    try:
        return parse_boolean(value, "") is not None
    except FormatError:
        return False


def is_plural_name(name: str) -> bool:
    """Return whether the column `name` is a plural, under which a cell may hold a list of passages."""
    return normalize_name(name).endswith(("s", "retrieval context"))  # DeepEval's name for its list


@lru_cache(maxsize=1024)
def normalize_name(name: str) -> str:
    """Return `name` as lowercase words: `answerStart2` and `answer_start_2` give `answer start 2`."""
    spaced_name = re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", str(name)[:100])
    return " ".join(re.findall(r"[^\W\d_]+|\d+", spaced_name.casefold()))


def parse_column_options(options: Iterable[str] | None) -> dict[str, str]:
    """Parse the values of `--column`.

    Args:
        options: Strings of the form `FIELD=NAME`.

    Returns:
        Column names by field.

    Raises:
        InputError: An option has no column name.
    """
    pairs = [option.partition("=") for option in options or ()]
    if invalid := ["".join(pair) for pair in pairs if not pair[2].strip()]:
        raise InputError(f"--column {invalid[0]}: write a field and a column's name, as in question=Frage")
    return {field.strip().casefold(): name.strip() for field, _, name in pairs}
