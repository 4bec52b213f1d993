# The 382 validation questions of Stanford CS224N's RobustQA track.
sets:
  original:
    source: [duorc/validation, race/validation, relation_extraction/validation]
    description: DuoRC, RACE and RelationExtraction together.
  duorc:
    source: duorc/validation
    description: Questions on one telling of a film's plot, answered from another.
  race:
    source: race/validation
    description: Questions from English examinations.
  relation_extraction:
    source: relation_extraction/validation
    description: Templated questions on one sentence of Wikipedia.
generated: {names: []}
