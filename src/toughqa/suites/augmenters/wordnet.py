"""Synonyms from Princeton's WordNet 3.0, inflected like the word that they replace."""

import os
import re
import tarfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

from toughqa.data.downloads import download_file
from toughqa.data.file_io import read_bytes
from toughqa.nlp.analysis.verbs import get_lemmas

ARCHIVE_URL = "https://wordnetcode.princeton.edu/3.0/WNdb-3.0.tar.gz"
ARCHIVE_SHA256 = "658b1ba191f5f98c2e9bae3e25c186013158f30ef779f191d2a44e5d25046dc8"
SYSTEM_DIRECTORY = Path("/usr/share/wordnet")

_POS_BY_TAG_PREFIX = {"NN": "noun", "VB": "verb", "JJ": "adj", "RB": "adv"}
_MAX_SENSES = 2  # the most frequent senses; a rarer one seldom fits the passage


class WordNet:
    """A WordNet database in memory. `read_file` returns the bytes of a file such as `index.noun`."""

    def __init__(self, read_file: Callable[[str], bytes]) -> None:
        self._index = {
            (line.partition(" ")[0], pos): line
            for pos in _POS_BY_TAG_PREFIX.values()
            for line in read_file(f"index.{pos}").decode().splitlines()
        }
        self._data = {pos: read_file(f"data.{pos}") for pos in _POS_BY_TAG_PREFIX.values()}
        self.find_synonyms = cache(self._find_synonyms)

    def _find_synonyms(self, word: str, tag: str) -> tuple[str, ...]:
        """Return single-word lowercase synonyms of `word`, inflected for the Penn Treebank `tag`."""
        from lemminflect import getInflection

        if not (pos := _POS_BY_TAG_PREFIX.get(tag[:2])):
            return ()
        lemma = next(iter(get_lemmas(word, pos.upper())), word)
        other_lemmas = (other for other in self._list_synset_lemmas(lemma, pos) if other != lemma)
        forms = (form for other in other_lemmas for form in getInflection(other, tag, inflect_oov=False)[:1])
        return tuple(form for form in dict.fromkeys(forms) if re.fullmatch("[a-z]+", form) and form != word)

    def _list_synset_lemmas(self, lemma: str, pos: str) -> list[str]:
        """Return the lemmas in the first `_MAX_SENSES` synsets of `lemma`.

        An index line ends with the byte offsets of its synsets. A synset line lists its words from field 5.
        """
        data, lemmas = self._data[pos], list[str]()
        for offset in map(int, re.findall(r" (\d{8})\b", self._index.get((lemma, pos), ""))[:_MAX_SENSES]):
            fields = data[offset : data.index(b"\n", offset)].decode().split()
            lemmas += (word.partition("(")[0] for word in fields[4::2][: int(fields[3], 16)])
        return lemmas


def load_wordnet() -> WordNet:
    """Load WordNet from `$WNSEARCHDIR`, else from Debian's package, else from a download.

    Returns:
        The database, cached per source.

    Raises:
        InputError: A database file cannot be read, or the download fails.
    """
    if search_directory := os.environ.get("WNSEARCHDIR"):
        return _load_from_directory(Path(search_directory).expanduser())
    return (
        _load_from_directory(SYSTEM_DIRECTORY)
        if SYSTEM_DIRECTORY.is_dir()
        else _load_from_url(ARCHIVE_URL, ARCHIVE_SHA256)
    )


@cache
def _load_from_directory(directory: Path) -> WordNet:
    return WordNet(lambda name: read_bytes(directory / name))


@cache
def _load_from_url(url: str, sha256: str) -> WordNet:
    """Read the checksummed archive directly, since an interrupted extraction could leave truncated files."""
    error_hint = "install Debian's wordnet-base, or set WNSEARCHDIR to the directory that holds index.noun"
    with tarfile.open(download_file("WordNet", url, error_hint, sha256)) as archive:
        files = {
            Path(member.name).name: file.read() for member in archive if (file := archive.extractfile(member))
        }
    return WordNet(files.__getitem__)
