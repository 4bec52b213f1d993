"""Leave-one-out word importance: the decrease in the answer's score when one question word is deleted."""

from toughqa.example import Example
from toughqa.explain.subject import Subject
from toughqa.explain.words import Word, delete_words, list_question_words


def sort_words_by_importance(subject: Subject, prediction: Example) -> list[Word]:
    """Return the question words of `prediction`, from least to most important to the answer of `subject`."""
    words = list_question_words(prediction)
    scores = subject.score_answers([delete_words(prediction, [word]) for word in words])
    return [words[index] for index in (-scores).argsort(kind="stable")]
