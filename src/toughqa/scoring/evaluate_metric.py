"""Exact match and F1 as an `evaluate.Metric`, in a separate module because evaluate is slow to import."""

from typing import Any

import datasets
import evaluate
import numpy as np

from toughqa.scoring.metrics import score_text


class QuestionAnswering(evaluate.Metric):  # type: ignore[misc]
    """Exact match and F1 from 0 to 100. Takes the inputs of the hub's `squad` metric, and works offline."""

    def _info(self) -> Any:
        string_feature = datasets.Value("string")
        answers_feature = {
            "text": datasets.List(string_feature),
            "answer_start": datasets.List(datasets.Value("int32")),
        }
        features = {
            "predictions": {"id": string_feature, "prediction_text": string_feature},
            "references": {"id": string_feature, "answers": answers_feature},
        }
        return evaluate.MetricInfo(
            description=self.__doc__, citation="", features=datasets.Features(features)
        )

    def _compute(
        self, predictions: list[dict[str, Any]], references: list[dict[str, Any]]
    ) -> dict[str, float]:
        prediction_by_id = {prediction["id"]: prediction["prediction_text"] for prediction in predictions}
        scores = [
            score_text(reference["answers"]["text"], prediction_by_id.get(reference["id"]))
            for reference in references
        ]
        exact_match, f1 = (100 * np.mean(scores, axis=0)).tolist()
        return {"exact_match": exact_match, "f1": f1}
