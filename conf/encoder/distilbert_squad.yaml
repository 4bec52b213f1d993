# Already trained on SQuAD. It keeps its answer head.
name: distilbert/distilbert-base-cased-distilled-squad
