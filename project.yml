title: "spacy-temporal"
description: "Train, score and package a clinical timeline pipeline. See docs/training.md."

vars:
  corpus: "maccrobat"
  config: "configs/one_pass.cfg"
  encoder: "sentence-transformers/all-MiniLM-L6-v2"
  steps: 1560
  eval_every: 260
  gpu: -1
  name: "temporal_custom"
  version: "0.1.0"

workflows:
  all: [fetch, convert, train, export, evaluate, package]
  sample: [all-on-sample]
  shipped: [fetch, convert, train, export, evaluate, ship]

commands:
  - name: fetch
    help: "Copy the corpus from $TEMPORAL_CORPORA, or download it, and verify its checksums"
    script:
      - "python project/scripts/fetch.py ${vars.corpus} project/assets/${vars.corpus}"

  - name: convert
    help: "Convert the brat files to DocBins"
    script:
      - >-
        python project/scripts/convert.py project/assets/${vars.corpus}
        project/splits/${vars.corpus}.json project/corpus/${vars.corpus}
    deps:
      - "project/assets/${vars.corpus}"
      - "project/splits/${vars.corpus}.json"
    outputs:
      - "project/corpus/${vars.corpus}"

  - name: train
    help: "Train the event tagger and the link classifier"
    script:
      - >-
        python -m spacy train ${vars.config} --output project/training/${vars.corpus}
        --paths.train project/corpus/${vars.corpus}/train.spacy
        --paths.dev project/corpus/${vars.corpus}/dev.spacy
        --paths.encoder '${vars.encoder}' --gpu-id ${vars.gpu}
        --training.max_steps ${vars.steps} --training.eval_frequency ${vars.eval_every}
        --training.optimizer.learn_rate.total_steps ${vars.steps}
    deps:
      - "${vars.config}"
      - "project/corpus/${vars.corpus}"
    outputs:
      - "project/training/${vars.corpus}/model-best"

  - name: export
    help: "Round the best weights to 16 bits, and drop the training notes' words"
    script:
      - >-
        python project/scripts/export.py project/training/${vars.corpus}/model-best
        project/training/${vars.corpus}/exported
    deps:
      - "project/training/${vars.corpus}/model-best"
    outputs:
      - "project/training/${vars.corpus}/exported"

  - name: evaluate
    help: "Score the exported pipeline on dev and test"
    script:
      - >-
        python project/scripts/evaluate.py project/training/${vars.corpus}/exported
        project/corpus/${vars.corpus} project/metrics/${vars.corpus}.json

  - name: package
    help: "Build a wheel of the exported pipeline"
    script:
      - >-
        python project/scripts/package.py project/training/${vars.corpus}/exported
        project/packages ${vars.name} ${vars.version}

  - name: ship
    help: "Replace the weights in en_temporal_clinical/ with the exported MACCROBAT pipeline"
    script:
      - "python project/scripts/ship.py project/training/maccrobat/exported"

  - name: all-on-sample
    help: "Run the workflow `all` on twelve invented notes"
    script:
      - >-
        python -m spacy project run all . --vars.corpus sample --vars.name temporal_sample
        --vars.steps 160 --vars.eval_every 40 --vars.config ${vars.config}
        --vars.encoder '${vars.encoder}' --vars.gpu ${vars.gpu}
