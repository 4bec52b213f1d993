# The quick stages depend on all of conf/, since Hydra can compose any file in it. The slow ones depend on
# their outputs, so they run again only when what they read has really changed.
stages:
  # It reports on what DVC cannot watch: the installed toughqa, the mirror, linked data and models. It also
  # copies the overrides in params.yaml, so that a stage can depend on those alone.
  inputs:
    cmd: python -m toughqa.stages.inputs hydra.run.dir=artifacts study=${study}
    always_changed: true
    outs:
      - artifacts/inputs

  fetch:
    cmd: python -m toughqa.stages.fetch hydra.run.dir=artifacts study=${study}
    params: [mixtures]
    deps:
      - artifacts/inputs/linked_data.json
      - artifacts/inputs/mirror.json
      - artifacts/inputs/overrides.json
      - artifacts/inputs/package.json
      - conf
      - data
      - src/toughqa/data
      - src/toughqa/example.py
      - src/toughqa/scoring
      - src/toughqa/stages
      - src/toughqa/suites
      - src/toughqa/training
      - src/toughqa/utils
      - src/toughqa/workflows
    outs:
      - artifacts/sources

  perturb:
    cmd: python -m toughqa.stages.perturb hydra.run.dir=artifacts study=${study}
    deps:
      - artifacts/inputs/linked_data.json
      - artifacts/inputs/overrides.json
      - artifacts/inputs/package.json
      - artifacts/sources
      - conf
      - data
      - src/toughqa/data
      - src/toughqa/example.py
      - src/toughqa/nlp
      - src/toughqa/scoring
      - src/toughqa/stages
      - src/toughqa/suites
      - src/toughqa/utils
      - src/toughqa/workflows
    outs:
      - artifacts/suites

  mix:
    matrix:
      mixture: ${mixtures}
      seed: ${seeds}
    cmd: python -m toughqa.stages.mix hydra.run.dir=artifacts study=${study} mixture=${item.mixture} seed=${item.seed}
    deps:
      - artifacts/inputs/linked_data.json
      - artifacts/inputs/overrides.json
      - artifacts/inputs/package.json
      - artifacts/inputs/wrong_by/${item.mixture}.json
      - artifacts/sources
      - artifacts/suites
      - conf
      - data
      - src/toughqa/data
      - src/toughqa/example.py
      - src/toughqa/models
      - src/toughqa/nlp
      - src/toughqa/scoring
      - src/toughqa/stages
      - src/toughqa/suites
      - src/toughqa/tracking
      - src/toughqa/training
      - src/toughqa/utils
      - src/toughqa/workflows
    outs:
      - artifacts/mixtures/${item.mixture}-${item.seed}

  train:
    matrix:
      mixture: ${mixtures}
      seed: ${seeds}
    cmd: ${launcher} -m toughqa.stages.train hydra.run.dir=artifacts study=${study} mixture=${item.mixture} seed=${item.seed}
    deps:
      - artifacts/inputs/encoders.json
      - artifacts/inputs/package.json
      - artifacts/mixtures/${item.mixture}-${item.seed}/train.jsonl
      - artifacts/mixtures/${item.mixture}-${item.seed}/tune.jsonl
      - artifacts/mixtures/${item.mixture}-${item.seed}/settings.json
      - src/toughqa/data
      - src/toughqa/example.py
      - src/toughqa/models
      - src/toughqa/nlp/lexicon
      - src/toughqa/scoring
      - src/toughqa/stages/config
      - src/toughqa/stages/train.py
      - src/toughqa/tracking
      - src/toughqa/training
      - src/toughqa/utils
      - src/toughqa/workflows/mix.py
      - src/toughqa/workflows/study
    outs:
      - artifacts/models/${item.mixture}-${item.seed}

  evaluate:
    matrix:
      mixture: ${mixtures}
      seed: ${seeds}
    cmd: python -m toughqa.stages.evaluate hydra.run.dir=artifacts study=${study} mixture=${item.mixture} seed=${item.seed}
    deps:
      - artifacts/inputs/package.json
      - artifacts/mixtures/${item.mixture}-${item.seed}/train.jsonl
      - artifacts/mixtures/${item.mixture}-${item.seed}/tune.jsonl
      - artifacts/models/${item.mixture}-${item.seed}
      - artifacts/suites
      - src/toughqa/data
      - src/toughqa/evaluation
      - src/toughqa/example.py
      - src/toughqa/models
      - src/toughqa/scoring
      - src/toughqa/stages
      - src/toughqa/suites
      - src/toughqa/utils
      - src/toughqa/workflows
    outs:
      - artifacts/evaluations/${item.mixture}-${item.seed}

  explain:
    cmd: python -m toughqa.stages.explain hydra.run.dir=artifacts study=${study} mixture=${reference} seed=${seeds[0]}
    deps:
      - artifacts/inputs/overrides.json
      - artifacts/inputs/package.json
      - artifacts/models/${reference}-${seeds[0]}
      - artifacts/evaluations/${reference}-${seeds[0]}
      - artifacts/suites
      - conf/config.yaml
      - conf/study
      - src/toughqa
    outs:
      - artifacts/explanations/${reference}-${seeds[0]}

  report:
    cmd: python -m toughqa.stages.report hydra.run.dir=artifacts study=${study}
    params: [mixtures, seeds, reference]
    deps:
      - artifacts/inputs/overrides.json
      - artifacts/inputs/package.json
      - artifacts/sources
      - artifacts/mixtures
      - artifacts/suites
      - artifacts/models
      - artifacts/evaluations
      - artifacts/explanations/${reference}-${seeds[0]}
      - conf
      - src/toughqa
    outs:
      - artifacts/report/report.html
      - artifacts/report/results.json
      - artifacts/report/provenance.json
      - artifacts/report/checks.json
      - artifacts/report/table.md
      - artifacts/report/table.csv
      - artifacts/report/table.tex
      - artifacts/report/failures.csv
      - artifacts/report/trained.json
      - artifacts/report/figures
      - artifacts/report/losses
    metrics:
      - artifacts/report/metrics

plots:
  - artifacts/report/figures
  - artifacts/report/losses:
      x: step
      y: loss
