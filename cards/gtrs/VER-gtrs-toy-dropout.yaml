id: VER-gtrs-toy-dropout
title: The toy scorer with and without dropout, paired by seed
authors: [drafting-model]
tags: [gtrs, driving, trajectory-scoring]
verifies: [CLM-gtrs-toy-dropout]
basis: synthetic
method: paired-bootstrap
data: data/scorer/seeds.csv
params: {unit: seed, a: dropout, b: full}
expect:
  ci_low: {min: 0.000001}
control:
  params: {a: untrained}
scope: {setting: synthetic, scorer: one attention layer, training_vocabulary: 32, steps: 400}
notes: |
  The scorer chooses among 20 candidates: half its vocabulary and four proposals. With dropout it trained on 16 at a
  time, and without on 32. So the gain may come from the closer token count, from the variety of subsets, or both.
  It is 1.95 [1.16, 2.72] on the toy's own score, which is not EPDMS, and says nothing of the size of the effect in GTRS.

  The control puts an untrained scorer in place of the one with dropout.
