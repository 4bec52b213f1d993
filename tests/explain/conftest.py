import pytest
import transformers

import toughqa
from toughqa.explain.classifier import Classifier

from support import MINILM


def save_tiny_random_model(output_directory, model_class, **config_options):
    """Save a model whose random weights are large enough that its output depends on its input."""
    transformers.set_seed(0)
    sizes = {"hidden_size": 8, "intermediate_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
    model_class(transformers.BertConfig(**sizes, initializer_range=0.5, **config_options)).save_pretrained(
        output_directory
    )
    transformers.AutoTokenizer.from_pretrained(MINILM).save_pretrained(output_directory)
    return str(output_directory)


@pytest.fixture(scope="session", params=["spans", "2 classes", "5 classes"])
def subject(request, tmp_path_factory):
    output_directory = tmp_path_factory.mktemp("tiny_model")
    if request.param == "spans":
        return toughqa.open_subject(
            save_tiny_random_model(output_directory, transformers.BertForQuestionAnswering), abstain=False
        )
    class_count = int(request.param[0])
    return Classifier(
        save_tiny_random_model(
            output_directory, transformers.BertForSequenceClassification, num_labels=class_count
        )
    )
