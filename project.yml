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
  # For the workflows i2b2 and thyme. 0 epochs means the paper's number.
  folder: "."
  texts: ""
  method: "default"
  base: "google-bert/bert-base-uncased"
  epochs: 0
  # For paper-on-tbdense: "cpu", or "paper" for bert-base.
  size: "cpu"

workflows:
  all: [fetch, convert, train, export, evaluate, package]
  sample: [all-on-sample]
  shipped:
    [fetch, fetch-notes, convert, rehearsal, shipped-corpus, train-shipped, train-further,
     train-reader, calibrate, ship, fit-merging, score-shipped]
  history: [fetch, fetch-notes, history-corpus, train-history]
  speed: [fetch, benchmark]
  i2b2: [on-i2b2]
  thyme: [on-thyme]
  tbdense: [on-tbdense]
  e3c: [on-e3c]
  ablations: [ablate-tbdense, ablate-maccrobat, ablate-ensembles]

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

  - name: fetch-notes
    help: "Fetch the public visit notes that project/notes/public labels"
    script:
      - "python project/scripts/fetch.py notes project/assets/notes"

  - name: history-corpus
    help: "Make DocBins of the charts, varied anew for each pass"
    script:
      - "python project/scripts/history_corpus.py project/corpus/history --passes 4"

  - name: train-history
    help: "Train the history's heads alone, on a pretrained encoder"
    script:
      - >-
        python -m spacy train configs/history.cfg --output project/training/history
        --paths.encoder '${vars.encoder}' --gpu-id ${vars.gpu}

  - name: rehearsal
    help: "Take release 1's pipeline from git, and label notes on which its heads keep in practice"
    script:
      - "python project/scripts/rehearsal.py project/training/shipped/start project/corpus/rehearsal"

  - name: shipped-corpus
    help: "Make DocBins of the charts, with those notes among them"
    script:
      - >-
        python project/scripts/history_corpus.py project/corpus/shipped --passes 4
        --rehearsal project/corpus/rehearsal --rehearsed-words 60000

  - name: train-shipped
    help: "Train all the heads and the encoder together"
    script:
      - >-
        python -m spacy train configs/shipped.cfg --output project/training/shipped
        --gpu-id ${vars.gpu}

  - name: train-further
    help: "A second round, in which the follow-up notes count twice"
    script:
      - >-
        python project/scripts/history_corpus.py project/corpus/further --passes 2 --seed 1
        --rehearsal project/corpus/rehearsal --rehearsed-words 100000 --twice 's[a-z]*'
      - >-
        python -m spacy train configs/further.cfg --output project/training/further
        --gpu-id ${vars.gpu}

  - name: train-reader
    help: "A last round for the history's reader alone, on short notes and spans of any shape too"
    script:
      - >-
        python project/scripts/export.py project/training/further/model-last
        project/training/further/exported
      - "python project/scripts/reader_corpus.py project/corpus/reader"
      - >-
        python -m spacy train configs/reader.cfg --output project/training/reader
        --gpu-id ${vars.gpu}

  - name: calibrate
    help: "Export that pipeline, and fit its scores to dev"
    script:
      - >-
        python project/scripts/export.py project/training/reader/model-last
        project/training/shipped/exported
      - >-
        python project/scripts/calibrate.py project/training/shipped/exported
        project/corpus/maccrobat --test

  - name: ship
    help: "Replace the weights in en_temporal_clinical/ with the calibrated pipeline"
    script:
      - "python project/scripts/ship.py project/training/shipped/exported"

  - name: fit-merging
    help: "Fit the weights that merge a patient's notes to what en_temporal_clinical reads"
    script:
      - "python project/scripts/fit_merging.py"

  - name: score-shipped
    help: "Score en_temporal_clinical on the charts, MACCROBAT and the model-labelled notes"
    script:
      - >-
        python project/scripts/score_charts.py en_temporal_clinical --split dev
        --output project/metrics/charts_dev.json
      - >-
        python project/scripts/score_charts.py en_temporal_clinical --split test --layouts
        --output project/metrics/charts_test.json
      - >-
        python project/scripts/evaluate.py en_temporal_clinical project/corpus/maccrobat
        project/metrics/shipped.json
      - "python project/scripts/score_notes.py en_temporal_clinical --split dev"
      - "python project/scripts/score_notes.py en_temporal_clinical --split test"

  - name: teach-trial
    help: "Teach two invented sites from corrections, and score the gain"
    script:
      - "python project/scripts/teach_trial.py"

  - name: teach-rehearsal
    help: "Remake the examples that `spacy-temporal teach` rehearses"
    script:
      - "python project/scripts/teach_rehearsal.py"

  - name: benchmark
    help: "Time en_temporal_clinical, and measure its memory"
    script:
      - "python project/scripts/benchmark.py overhead growth labs start paper memory patient export"

  - name: all-on-sample
    help: "Run the workflow `all` on twelve invented notes"
    script:
      - >-
        python -m spacy project run all . --vars.corpus sample --vars.name temporal_sample
        --vars.steps 160 --vars.eval_every 40 --vars.config ${vars.config}
        --vars.encoder '${vars.encoder}' --vars.gpu ${vars.gpu}

  - name: on-i2b2
    help: "Run a paper's method on your copy of i2b2 2012"
    script:
      - >-
        python project/scripts/licensed.py i2b2 '${vars.folder}' --encoder '${vars.base}'
        --method ${vars.method} --epochs ${vars.epochs}

  - name: on-thyme
    help: "Run a paper's method on your copy of THYME"
    script:
      - >-
        python project/scripts/licensed.py thyme '${vars.folder}' --encoder '${vars.base}'
        --method ${vars.method} --epochs ${vars.epochs} --texts '${vars.texts}'

  - name: on-tbdense
    help: "Choose our best system on TimeBank-Dense's dev split, and score it on test"
    script:
      - "python project/scripts/tbdense.py"

  - name: paper-on-tbdense
    help: "Train the paper's classifier on TimeBank-Dense, by the paper's recipe"
    script:
      - "python project/scripts/tbdense_paper.py --size ${vars.size}"

  - name: on-e3c
    help: "Find events and links in E3C's English cases, from raw text"
    script:
      - "python project/scripts/e3c.py"

  - name: ablate-tbdense
    help: "With and without PSL and the resolver, on TimeBank-Dense"
    script:
      - "python project/scripts/ablations.py tbdense"

  - name: ablate-maccrobat
    help: "With and without PSL and the resolver, on MACCROBAT"
    script:
      - "python project/scripts/ablations.py maccrobat"

  - name: ablate-ensembles
    help: "A single learner and the six ensembles, on TimeBank-Dense"
    script:
      - "python project/scripts/ablations.py ensembles"
