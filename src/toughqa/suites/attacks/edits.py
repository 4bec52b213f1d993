"""The label-preserving edits of one question, as independent options that a search combines."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, Self

from toughqa.example import Example
from toughqa.nlp.analysis.evidence import find_evidence_sentence
from toughqa.nlp.analysis.language import is_english
from toughqa.nlp.generation.false_answers import generate_false_answer
from toughqa.nlp.generation.insertion import find_insertion_offsets, insert_sentence
from toughqa.nlp.generation.similar_entities import WordSwap, apply_word_swap, list_key_word_swaps
from toughqa.nlp.generation.statements import Statement, generate_statements
from toughqa.nlp.generation.substitutes import draw_given_name
from toughqa.nlp.lexicon.addresses import has_modified_address
from toughqa.nlp.lexicon.distractor_answers import load_distractor_lexicon
from toughqa.nlp.lexicon.names import load_name_lexicon
from toughqa.nlp.lexicon.numbers import SMALL_NUMBER_WORDS
from toughqa.scoring.metrics import score_answer
from toughqa.suites.attacks.surrogate import Features
from toughqa.suites.perturbations.paraphrase import paraphrase_question
from toughqa.suites.perturbations.typos import add_typos

_PARAPHRASE_COUNT = 8
_TYPED_ANSWER_COUNT = 4
_CAPITALIZED_WORD = re.compile(r"\b[A-Z][a-z]{3,}")
_TIME_QUESTION = re.compile(r"(?i)\b(?:when|year|century|date)\b")
_QUANTITY_QUESTION = re.compile(r"(?i)\bhow (?:many|much|long|old|far|often|large|big)\b")
_TYPO_VARIANT_COUNT = 3
_MAX_SWAP_COUNT = 3
# They quote the question, so they need no parse of it. Each says that its answer is false.
_DENIED_ANSWER_TEMPLATES = (
    'A wrong answer to "{question}" is {answer}.',
    'It is a mistake to answer "{question}" with {answer}.',
    'One reader who was asked "{question}" wrongly guessed {answer}.',
    'Contrary to one guess, {answer} is not the answer to "{question}"',
)
# They quote the evidence sentence with the false answer in it, and need no parse either.
_DENIED_EVIDENCE_TEMPLATES = (
    'One wrong account reads: "{evidence}"',
    'Asked "{question}", one reader wrongly replied: "{evidence}"',
)
_MAX_EVIDENCE_LENGTH = 500  # characters
_DENIED_STATEMENT_TEMPLATES = ("It is not true that {statement}", "Some wrongly believe that {statement}")

# A search starts from these: about how much more often each broke DistilBERT on SQuAD's tune articles.
FEATURE_PRIORS = {
    "sentences 1": 0.1,
    "sentences 2": 0.2,
    "denied_statement": 0.25,
    "other_subject": 0.15,
    "same shape": 0.15,
    "digits": 0.1,
    "paraphrase": 0.05,
    "typos": 0.05,
}


class Distractor(NamedTuple):
    """A sentence with a gap for a false answer. With a `swap`, it is true of something else."""

    kind: str
    template: str = ""
    swap: WordSwap | None = None


class Choice(NamedTuple):
    """An index into each list of options of an `EditSpace`. Index 0 of the first four changes nothing."""

    paraphrase: int
    typos: int
    distractor: int
    second_distractor: int
    false_answer: int
    insertion: int

    @property
    def distractor_indices(self) -> list[int]:
        return [index for index in dict.fromkeys((self.distractor, self.second_distractor)) if index]


@dataclass(frozen=True)
class EditSpace:
    """The options for editing `source`. Every combination keeps its answers right."""

    source: Example
    questions: list[str]
    distractors: list[Distractor]
    false_answers: list[str]
    insertions: list[tuple[str, int]]
    statement: Statement | None
    evidence: Statement | None

    @classmethod
    def from_example(cls, source: Example, rng: Random) -> Self | None:
        """Draw the options for `source` with `rng`. Return `None` unless it is English and has a span."""
        if not is_editable(source):
            return None
        located = source.with_answers(*source.located_answers)
        paraphrases = [
            row.question
            for _ in range(_PARAPHRASE_COUNT)
            for row in paraphrase_question.rewrite(located, rng)
        ]
        statement = next(iter(generate_statements(located)), None)
        false_answers = _select_false_answers(source, _generate_false_answers(located, statement, rng))

        distractors = [Distractor("none")]
        if false_answers:
            distractors += [Distractor("denied_answer", template) for template in _DENIED_ANSWER_TEMPLATES]
        if (evidence := _split_evidence(located)) and false_answers:
            distractors += [
                Distractor("denied_evidence", template) for template in _DENIED_EVIDENCE_TEMPLATES
            ]
        if statement:
            swaps = [
                swap
                for swap in list_key_word_swaps(located, rng)
                if apply_word_swap(statement, swap) != statement
            ]
            distractors += [
                Distractor("denied_statement", template) for template in _DENIED_STATEMENT_TEMPLATES
            ]
            distractors += [
                Distractor("other_subject", "{statement}", swap) for swap in swaps[:_MAX_SWAP_COUNT]
            ]
        offsets_by_position = find_insertion_offsets(located) or {"start": [0]}
        insertions = [
            (position, offset) for position, offsets in offsets_by_position.items() for offset in offsets
        ]
        questions = list(dict.fromkeys([source.question, *paraphrases]))
        return cls(source, questions, distractors, false_answers or [""], insertions, statement, evidence)

    def draw_choice(self, rng: Random) -> Choice:
        """Draw each option uniformly with `rng`."""
        counts = (
            *(len(self.questions), 1 + _TYPO_VARIANT_COUNT, len(self.distractors), len(self.distractors)),
            *(len(self.false_answers), len(self.insertions)),
        )
        return Choice(*map(rng.randrange, counts))

    def list_features(self, choice: Choice) -> Features:
        """Return what `choice` does, for the search's surrogate."""
        shared = ["paraphrase"] * bool(choice.paraphrase) + ["typos"] * bool(choice.typos)
        own = ["", f"paraphrase {choice.paraphrase}", f"typos {choice.typos}"]
        for index in choice.distractor_indices:
            shared += [self.distractors[index].kind, self.distractors[index].template]
            own.append(f"distractor {index}")
        if choice.distractor_indices:
            shape = _get_shape(self.false_answers[choice.false_answer])
            shared += [f"sentences {len(choice.distractor_indices)}", self.insertions[choice.insertion][0]]
            shared += [shape] + ["same shape"] * (shape == _get_shape(self.source.answers[0].text))
            own += [f"false answer {choice.false_answer}", f"insertion {choice.insertion}"]
        return Features(shared, [f"{self.source.id}/{name}" for name in own])

    def apply_choice(self, choice: Choice) -> Example | None:
        """Return `source` with the edits of `choice` as tags, or `None` if they would alter an address."""
        row = self.source.with_question(self.questions[choice.paraphrase])
        distractors = [self.distractors[index] for index in choice.distractor_indices]
        tags = {
            "distractor": distractors[0].kind if distractors else "none",
            "sentences": str(len(distractors)),
        }
        if distractors:
            tags["position"], offset = self.insertions[choice.insertion]
            answer = self.false_answers[choice.false_answer]
            text = " ".join(self._format_distractor(each, answer, row.question) for each in distractors)
            row = insert_sentence(row, text, tags["position"], offset)
        question_edits = ["paraphrase"] if choice.paraphrase else []
        if choice.typos and (misspelled := next(iter(add_typos.rewrite(row, Random(choice.typos))), None)):
            row = row.with_question(misspelled.question)
            question_edits.append("typos")
        before, after = (f"{example.question}\n{example.context}" for example in (self.source, row))
        if has_modified_address(before, after):
            return None
        return row.with_tags(**tags, question_edit=" and ".join(question_edits) or "none")

    def _format_distractor(self, distractor: Distractor, answer: str, question: str) -> str:
        statement = self.statement and self.statement.with_answer(answer)
        if statement and distractor.swap:
            return apply_word_swap(statement, distractor.swap).text
        clause = (
            f"{statement.before}{statement.answer}{statement.after}".rstrip(".") + "." if statement else ""
        )
        evidence = f"{self.evidence.before}{answer}{self.evidence.after}" if self.evidence else ""
        return distractor.template.format(
            question=" ".join(question.split()), answer=answer, statement=clause, evidence=evidence
        )


def _get_shape(answer: str) -> str:
    return "digits" if any(map(str.isdigit, answer)) else "lowercase" if answer.islower() else "capitals"


def _split_evidence(example: Example) -> Statement | None:
    """Split the sentence that holds every answer, around all of them, unless it is long or repeats one."""
    sentence, context = find_evidence_sentence(example), example.context
    if not sentence or len(sentence.text) > _MAX_EVIDENCE_LENGTH:
        return None
    start, end = min(a.start for a in example.answers), max(a.end for a in example.answers)
    before, after = context[sentence.start : start], context[end : sentence.end]
    if any(answer.text in f"{before} {after}" for answer in example.answers):
        return None
    return Statement(before, context[start:end], after)


def _generate_false_answers(
    example: Example, statement: Statement | None, rng: Random
) -> Iterator[str | None]:
    """Yield answers of the right type where that is known, and some of each common type for the search."""
    for _ in range(_TYPED_ANSWER_COUNT):
        yield generate_false_answer(
            statement or Statement("", rng.choice(example.answers).text, ""), example, rng
        )
    text, lexicon = example.answers[0].text, load_distractor_lexicon()
    for _ in range(2):
        if text != text.lower():
            yield f"{draw_given_name(None, rng)} {rng.choice(load_name_lexicon().surnames)}"
            yield _CAPITALIZED_WORD.sub(lambda _: rng.choice(lexicon.names), text)
        if _TIME_QUESTION.search(example.question):
            yield str(rng.randint(1700, 1999))
        if _QUANTITY_QUESTION.search(example.question):
            yield f"{rng.choice(SMALL_NUMBER_WORDS)} {rng.choice(['years', 'percent', 'hundred'])}"
    yield rng.choice(lexicon.singular_answers)


def _select_false_answers(source: Example, candidates: Iterable[str | None]) -> list[str]:
    """Keep the distinct `candidates` that are not in the passage, and that would score as failures."""
    return [
        text
        for text in dict.fromkeys(candidates)
        if text and text.casefold() not in source.context.casefold() and score_answer(source, text).is_failure
    ]


def is_editable(example: Example) -> bool:
    """Return whether an attack has any edit for `example`."""
    return bool(example.located_answers) and is_english(example)
