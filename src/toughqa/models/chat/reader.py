"""A chat endpoint as a reader."""

from collections.abc import Sequence

from toughqa.example import Example
from toughqa.models.chat.client import ChatEndpoint
from toughqa.models.prompt import PromptTemplate, parse_reply
from toughqa.models.reader import Prediction, ReaderCard, create_text_reader_card


class EndpointReader:
    """`abstain` and `yes_no` declare its capabilities. The default prompt offers both either way."""

    def __init__(self, endpoint: ChatEndpoint, prompt: PromptTemplate, abstain: bool, yes_no: bool) -> None:
        self._endpoint, self._prompt, self._abstain, self._yes_no = endpoint, prompt, abstain, yes_no

    @property
    def card(self) -> ReaderCard:
        source = f"openai:{self._endpoint.model} at {self._endpoint.address}"
        return create_text_reader_card(
            source, self._abstain, self._yes_no, self._endpoint.describe_requests(), prompt=str(self._prompt)
        )

    def answer_questions(self, examples: Sequence[Example]) -> list[Prediction]:
        replies = self._endpoint.get_replies(list(map(self._prompt.format_prompt, examples)))
        return list(map(parse_reply, examples, replies, strict=True))
