"""The prompt of a generative model or an endpoint."""

import re

from toughqa.example import Example
from toughqa.models.reader import Prediction
from toughqa.scoring.refusals import is_refusal
from toughqa.utils.errors import InputError

DEFAULT_PROMPT = (
    "Answer the question from the passage, in as few words as possible. "
    'If the question is unanswerable, say "unanswerable".\n\nPassage: {context}\n\nQuestion: {question}'
)
# Apart, since a small model that is offered yes or no gives that reply to most other questions too.
_YES_NO_PROMPT = (
    "Answer the question from the passage with yes or no.\n\nPassage: {context}\n\nQuestion: {question}"
)
_YES_NO_QUESTION = re.compile(
    r"(?is).*\b(?:true or false|yes or no)\b"
    r"|(?:.*[.!]\"? )?(?:is|are|was|were|do|does|did|has|have|had|can|could|will|would|should)(?:n['’]?t)? "
    r"(?!.*\b(?:or|what|which|whom?|where|when|why|how)\b)"
)
_PLACEHOLDER = re.compile(r"\{(context|question)\}")


class PromptTemplate:
    """`text` has `{context}` and `{question}`. Any other brace is text, as in a JSON example."""

    def __init__(self, text: str | None = None) -> None:
        self.text = DEFAULT_PROMPT if text is None else text
        self._yes_no_text = _YES_NO_PROMPT if text is None else text
        if missing := {"context", "question"} - set(_PLACEHOLDER.findall(self.text)):
            raise InputError(f"the prompt lacks {{{min(missing)}}}; add it where that text belongs")

    def __str__(self) -> str:
        if self._yes_no_text == self.text:
            return self.text
        return f"{self.text}\n\nFor a yes-or-no question:\n\n{self._yes_no_text}"

    def format_prompt(self, example: Example) -> str:
        """Return the prompt for `example`. Several passages are numbered."""
        numbered = "\n\n".join(f"[{number}] {text}" for number, text in enumerate(example.passages, 1))
        values = {
            "question": example.question,
            "context": numbered if example.passages[1:] else example.context,
        }
        text = self._yes_no_text if _YES_NO_QUESTION.match(example.question) else self.text
        return _PLACEHOLDER.sub(lambda match: values[match[1]], text)


def parse_reply(example: Example, reply: str | None) -> Prediction:
    """Return `reply` to `example` as a prediction. A refusal abstains, unless it quotes the passage.

    The default prompt's own word always abstains.
    """
    text = (reply or "").strip("\"'.* ")
    abstains = text.lower() == "unanswerable" or (is_refusal(text) and text not in example.context)
    return Prediction("" if abstains else reply)
