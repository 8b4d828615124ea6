format: 1
title: Evaluation claims in learning and robotics
language: en
# A model's review clears no gate. To sign G1, append your git user.email with `kind: human`.
reviewers:
  - id: drafting-model
    kind: model
