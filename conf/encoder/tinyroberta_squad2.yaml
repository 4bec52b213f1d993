# Already trained on SQuAD v2, so it can abstain. It keeps its answer head.
name: deepset/tinyroberta-squad2
