from collections import Counter
from types import SimpleNamespace

from toughqa.evaluation.attacks import summarize_attack
from toughqa.models.reader import Prediction
from toughqa.suites.attacks.search import search_attacks

from support import read_sample_examples

EXAMPLES = read_sample_examples()[::6]


def create_reader(predict):
    """`predict` takes a row and its right answer. The reader records each batch."""
    batches = []

    def answer_questions(rows):
        batches.append(rows)
        return [predict(row, row.answers[0].text) for row in rows]

    return SimpleNamespace(answer_questions=answer_questions, batches=batches)


def count_weaknesses(row):
    return sum(
        [
            "It is a mistake" in row.context,
            row.tags.get("position") == "end",
            row.tags.get("question_edit") in ("none", "paraphrase"),
        ]
    )


def test_the_budget_bounds_distinct_queries_that_are_batched_across_questions():
    reader = create_reader(lambda row, answer: Prediction(answer))
    traces = search_attacks(reader, EXAMPLES, 7, 0)
    rows = [row for batch in reader.batches for row in batch]
    assert len(rows) == 8 * len(EXAMPLES) > 8 * len(reader.batches)
    assert len({(row.question, row.context) for row in rows}) == len(rows)
    summary = summarize_attack(traces, 7)
    assert (summary.broken, summary.queries, summary.queries_per_success) == (0, 7 * len(EXAMPLES), None)


def test_the_search_on_a_question_stops_at_its_first_failure_and_skips_wrong_answers():
    reader = create_reader(
        lambda row, answer: Prediction("zzz" if row.tags or row is EXAMPLES[0] else answer)
    )
    summary = summarize_attack(search_attacks(reader, EXAMPLES, 50, 0), 50)
    assert summary.correct == summary.broken == summary.queries == len(EXAMPLES) - 1
    assert [round(point.f1.mean) for point in summary.curve[:2]] == [round(100 - 100 / len(EXAMPLES)), 0]


def test_a_missing_reply_is_no_success():
    traces = search_attacks(
        create_reader(lambda row, answer: Prediction(None if row.tags else answer)), EXAMPLES, 3, 0
    )
    assert not any(trace.is_broken for trace in traces)
    assert all(trace.worst_row.tags for trace in traces)
    summary = summarize_attack(traces, 3)
    assert (summary.unanswered, summary.unanswered_queries) == (len(EXAMPLES), 3 * len(EXAMPLES))
    assert (summary.success_rate, summary.curve) == (None, [])


def test_an_answered_edit_replaces_an_unanswered_one():
    def predict(row, answer):
        is_first_edit = query_counts[row.id] == 1
        query_counts[row.id] += 1
        return Prediction(None if is_first_edit else answer)

    query_counts = Counter()
    summary = summarize_attack(search_attacks(create_reader(predict), EXAMPLES, 2, 0), 2)
    assert (summary.unanswered, summary.unanswered_queries) == (0, len(EXAMPLES))
    assert summary.curve[-1].f1.mean == 100


def count_queries(predict, **options):
    return summarize_attack(search_attacks(create_reader(predict), EXAMPLES, 50, 0, **options), 50).queries


def predict_with_score(row, answer):
    return Prediction("zzz" if count_weaknesses(row) == 3 else answer, 0, 1 - count_weaknesses(row) / 4)


def predict_without_score(row, answer):
    return Prediction(predict_with_score(row, answer).text)


def test_the_guided_search_needs_fewer_queries_than_random_search_with_or_without_scores():
    random_count = count_queries(predict_with_score, is_guided=False)
    assert count_queries(predict_with_score) < 0.7 * random_count
    assert count_queries(predict_without_score) < 0.7 * random_count


def test_the_search_overrules_priors_that_do_not_hold_for_the_model():
    def predict(row, answer):
        return Prediction("zzz" if row.tags.get("sentences") == "1" and "A wrong" in row.context else answer)

    assert count_queries(predict) < 0.7 * count_queries(predict, is_guided=False)
