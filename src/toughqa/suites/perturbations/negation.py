"""Negate the question, the passage or both, such that the word "not" does not predict the label.

                        evidence negated    another sentence negated
    negated question    the span            none
    original question   none                the span

Each source example yields all four rows. Every passage gains one "not" and is paired with both questions,
so neither the question alone nor the passage alone predicts the label.

The `evidence` tag is "original" where a sentence of the passage can be negated. Otherwise it is "added":
the question is asked of something fictional, and the passage gains its evidence and an unrelated sentence.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from random import Random

from toughqa.example import Answer, Edit, Example, apply_edits
from toughqa.nlp.analysis.evidence import find_evidence_sentence
from toughqa.nlp.analysis.phrases import is_content_word
from toughqa.nlp.analysis.questions import ParsedQuestion, Words, is_preposition, join_words, parse_question
from toughqa.nlp.analysis.sentences import Sentence, split_sentences
from toughqa.nlp.analysis.verbs import BE_FORMS, get_lemmas
from toughqa.nlp.analysis.words import Word, tag_words
from toughqa.nlp.generation.insertion import find_insertion_offsets, insert_sentence
from toughqa.nlp.generation.negated_facts import generate_fact_pair
from toughqa.nlp.generation.negation import Clause, is_negatable_question, negate_question, parse_main_clause
from toughqa.nlp.generation.statements import Statement
from toughqa.nlp.lexicon.distractor_answers import load_distractor_lexicon
from toughqa.nlp.lexicon.negation_words import contains_negation
from toughqa.nlp.lexicon.tokens import LONG_STEM_LENGTH, stem_word
from toughqa.suites.generator import suite

# "He was not elected, becoming the youngest mayor" still presupposes that he was.
_PRESUPPOSING_CLAUSE = re.compile(r", (?:who|where|(?:\w+ly |thus )?(?!includ|accord)[a-z]+ing)\b")
_MAX_SENTENCE_COUNT = 20  # a longer passage often restates a fact in other words
_MAX_OBJECT_DISTANCE = 8  # words between a verb and its object


@dataclass(frozen=True, slots=True)
class NegationContrast:
    """Two examples with the affirmative question, whose answers mark the span, and the negated question."""

    negated_question: str
    evidence_negated: Example
    other_negated: Example


@suite("Negation", "changes", needs_english=True, name="negation")
def negate_question_or_evidence(example: Example, rng: Random) -> Iterator[Example]:
    """The question, its evidence or both are negated: the answer holds only where the two agree."""
    contrast = _negate_original_evidence(example, rng) or _add_fictional_evidence(example, rng)
    if contrast is None:
        return
    evidence_negated, other_negated = contrast.evidence_negated, contrast.other_negated
    negated_question = contrast.negated_question
    yield evidence_negated.with_question(negated_question).with_tags(form="both")
    yield evidence_negated.with_kind("none").with_tags(form="passage")
    yield other_negated.with_question(negated_question).with_kind("none").with_tags(form="question")
    yield other_negated.with_tags(form="elsewhere")


def _add_fictional_evidence(example: Example, rng: Random) -> NegationContrast | None:
    """The passage never mentions the subject of the new question, so only the added sentence answers it."""
    facts, offsets_by_position = generate_fact_pair(example, rng), find_insertion_offsets(example)
    if not (facts and offsets_by_position):
        return None
    affirmative, negative = facts
    filler, negated_filler = rng.choice(_list_negatable_fillers())
    position = rng.choice(list(offsets_by_position))
    offset, is_filler_first = rng.choice(offsets_by_position[position]), rng.random() < 0.5

    def add_sentences(statement: Statement, other_sentence: str) -> Example:
        text = (
            f"{other_sentence} {statement.text}" if is_filler_first else f"{statement.text} {other_sentence}"
        )
        row = insert_sentence(example, text, position, offset)
        start = row.context.index(statement.text, offset) + len(statement.before)
        answer = Answer(row.context[start : start + len(statement.answer)], start)
        return row.with_question(affirmative.question).with_answers(answer).with_tags(evidence="added")

    return NegationContrast(
        negative.question,
        add_sentences(negative.statement, filler),
        add_sentences(affirmative.statement, negated_filler),
    )


@cache
def _list_negatable_fillers() -> list[tuple[str, str]]:
    return [
        (filler, apply_edits(filler, [clause.negation_edit]))
        for filler in load_distractor_lexicon().filler_sentences
        if (clause := parse_main_clause(split_sentences(filler)[0]))
    ]


def _negate_original_evidence(example: Example, rng: Random) -> NegationContrast | None:
    question = parse_question(example.question)
    if question is None or not is_negatable_question(question, example.question):
        return None
    answer, sentences = example.answers[0], split_sentences(example.context)
    if len(sentences) > _MAX_SENTENCE_COUNT:
        return None
    evidence = find_evidence_sentence(example)
    clause, negation_edit = evidence and parse_main_clause(evidence), negate_question(question)
    if not (
        evidence and clause and negation_edit and _is_answering_clause(clause, question, answer, evidence)
    ):
        return None
    other_sentences = [sentence for sentence in sentences if sentence != evidence]
    unrelated_clauses = [
        (s, c)
        for s in other_sentences
        if (c := parse_main_clause(s))
        and _is_unrelated_clause(s, c, example)
        and not _has_common_verb_lemma(c.verb, clause.verb)
    ]
    if not unrelated_clauses or any(
        _is_alternative_evidence(other, clause, example) for other in other_sentences
    ):
        return None
    example = example.with_tags(evidence="original")
    return NegationContrast(
        apply_edits(example.question, [negation_edit]),
        _negate_clause(example, evidence, clause),
        _negate_clause(example, *rng.choice(unrelated_clauses)),
    )


def _negate_clause(example: Example, sentence: Sentence, clause: Clause) -> Example:
    edit = clause.negation_edit
    return example.edit(Edit(sentence.start + edit.start, sentence.start + edit.end, edit.text))


def _is_answering_clause(
    clause: Clause, question: ParsedQuestion, answer: Answer, evidence: Sentence
) -> bool:
    """Return whether `clause` has the verb of `question`, with `answer` as its subject or object."""
    if not _has_same_verb(clause, question) or _PRESUPPOSING_CLAUSE.search(join_words(clause.rest)):
        return False
    if re.search(r"\balso $", evidence.text[: clause.verb.start]) and question.form != "subject":
        return False  # the passage has already given another answer
    start, end = answer.start - evidence.start, answer.end - evidence.start
    if clause.subject[0].start <= start and end <= clause.negation_edit.start:
        return True
    words_before_answer = [word for word in clause.rest if word.end <= start]
    if (
        question.form == "subject"
        and question.verb
        and not any(word.text == "by" for word in words_before_answer)
    ):
        return False  # "The war began with a raid" does not state what began the war.
    return (
        start >= clause.rest[0].start
        and len(words_before_answer) <= _MAX_OBJECT_DISTANCE
        and all(map(_is_noun_phrase_word_or_preposition, words_before_answer))
    )


def _is_noun_phrase_word_or_preposition(word: Word) -> bool:
    return word.tag.startswith(("DT", "JJ", "NN", "PRP", "CD", '"')) or is_preposition(word)


def _has_same_verb(clause: Clause, question: ParsedQuestion) -> bool:
    if question.form == "copula":
        # "To be" is uninformative, so the clause must also contain the question's whole subject.
        subject_stems = _extract_long_content_stems(join_words(question.subject))
        clause_stems = _extract_long_content_stems(
            join_words(clause.subject + clause.rest[: 2 * _MAX_OBJECT_DISTANCE])
        )
        return clause.verb.text in BE_FORMS and len(subject_stems) > 1 and subject_stems <= clause_stems
    verb = _get_main_verb(question)
    return verb is not None and _has_common_verb_lemma(verb, clause.verb)


def _has_common_verb_lemma(first: Word, second: Word) -> bool:
    return bool(set(get_lemmas(first.text)) & set(get_lemmas(second.text)) - {"be", "do"})


def _get_main_verb(question: ParsedQuestion) -> Word | None:
    verb_group: Words = question.verb or tuple(w for w in question.rest[:2] if w.text not in ("be", "been"))
    return verb_group[0] if verb_group and get_lemmas(verb_group[0].text) else None


def _is_alternative_evidence(sentence: Sentence, clause: Clause, example: Example) -> bool:
    """Return whether `sentence` may still imply the negated `clause`, or contain a second answer."""
    stems, answer_stems = (
        _extract_long_content_stems(sentence.text),
        _extract_long_content_stems(example.answers[0].text),
    )
    question_overlap = len(stems & _extract_long_content_stems(example.question))
    verb_lemmas = set(get_lemmas(clause.verb.text))
    if any(verb_lemmas & set(get_lemmas(word.lower)) for word in tag_words(sentence.text)):
        # A negation of the same verb in `sentence` would answer the negated question.
        return (
            question_overlap > 1
            or bool(answer_stems & stems)
            or ("be" not in verb_lemmas and contains_negation(sentence.text))
        )
    if answer_stems & _extract_long_content_stems(join_words(clause.subject)):
        return question_overlap > 0 and bool(answer_stems & stems)
    return bool(answer_stems) and answer_stems <= stems


def _is_unrelated_clause(sentence: Sentence, clause: Clause, example: Example) -> bool:
    """Return whether negating `clause` is irrelevant to the question and its answer."""
    question_stems = _extract_long_content_stems(example.question)
    predicate_stems = _extract_long_content_stems(sentence.text[clause.verb.start :])
    return len(predicate_stems & question_stems) <= len(
        question_stems
    ) // 3 and not predicate_stems & _extract_long_content_stems(example.answers[0].text)


def _extract_long_content_stems(text: str) -> set[str]:
    return {stem_word(word.lower, LONG_STEM_LENGTH) for word in tag_words(text) if is_content_word(word)}
