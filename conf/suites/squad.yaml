# The test split of SQuAD and its relatives. A set without a `size` is taken whole.
sets:
  original:
    source: squad/validation
    description: SQuAD's questions, unchanged.
  squad_v2:
    source: squad_v2/validation
    family: Unanswerable
    description: SQuAD v2, in which about half of the questions have no answer.
  addsent:
    source: addsent/validation
    description: All rows of AddSent, most with a distracting sentence that people checked.
  addsent_worst:
    source: addsent/validation
    description: Each AddSent question scores as its worst attacked copy.
    worst_case: true
  addsent_first_worst:
    source: addsent/validation
    description: As addsent_worst, with the distracting sentence moved to the start of the passage.
    worst_case: true
    attack_first: true
  addonesent:
    source: addonesent/validation
    description: All rows of AddOneSent, which has at most one attacked copy of each question.
  addonesent_worst:
    source: addonesent/validation
    description: Each AddOneSent question scores as its attacked copy, if it has one.
    worst_case: true
  adversarial_qa:
    source: adversarial_qa/validation
    family: Hard questions
    description: Questions that people wrote to fool a model.
  quoref:
    source: quoref/validation
    family: Hard questions
    description: Questions that people wrote to need coreference. Where an answer has several spans, any one counts.
  disfl_qa:
    source: disfl_qa/test
    family: Hard questions
    description: SQuAD's questions, which people rewrote with the corrections and restarts of speech.
  boolq:
    source: boolq/validation
    family: Yes/no
    description: Yes-or-no questions that people typed into a search engine.
  boolq_contrast:
    source: boolq_contrast/test
    family: Yes/no
    description: BoolQ's questions, changed a little by researchers, often so that the answer flips.
  new_wiki:
    source: squadshifts_new_wiki/test
    family: Other domains
    description: New questions on other Wikipedia articles, collected as SQuAD's were.
  reddit:
    source: squadshifts_reddit/test
    family: Other domains
    description: Questions on Reddit comments.
  amazon:
    source: squadshifts_amazon/test
    family: Other domains
    description: Questions on Amazon product reviews.
curated: data/challenges/super_bowl
