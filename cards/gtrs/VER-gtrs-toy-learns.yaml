id: VER-gtrs-toy-learns
title: The toy scorer against the candidate nearest the goal
authors: [drafting-model]
tags: [gtrs, driving, trajectory-scoring]
verifies: [CLM-gtrs-toy-learns]
basis: synthetic
method: paired-bootstrap
data: data/scorer/seeds.csv
params: {unit: seed, a: full, b: nearest}
expect:
  ci_low: {min: 0.000001}
control:
  params: {a: untrained}
scope: {setting: synthetic, scorer: one attention layer, training_vocabulary: 32, steps: 400}
