"""Rewrite a question about a named entity as an imperative."""

from collections.abc import Iterator
from random import Random

from toughqa.example import Example
from toughqa.nlp.analysis.entities import NAME_TYPES, get_answer_entity_type
from toughqa.nlp.analysis.questions import parse_question
from toughqa.nlp.generation.question_rewrites import build_answer_description
from toughqa.suites.generator import suite


@suite("Same meaning", "stays", needs_english=True, name="imperative")
def rewrite_as_imperative(example: Example, rng: Random) -> Iterator[Example]:
    """A question whose answer is a named entity becomes "Name the ..."."""
    question = parse_question(example.question)
    if question is None or question.lead:
        return
    entity_type = get_answer_entity_type(example.question, example.context, example.answers[0])
    if entity_type in NAME_TYPES and (
        description := build_answer_description(question, is_person=entity_type == "person")
    ):
        yield example.with_question(f"Name {description}.").with_tags(entity=entity_type)
