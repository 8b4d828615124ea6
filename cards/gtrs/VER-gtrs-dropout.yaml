id: VER-gtrs-dropout
title: Our reading of vocabulary dropout keeps 8,192 tokens in every batch
authors: [drafting-model]
tags: [gtrs, driving, trajectory-scoring]
verifies: [FRM-2506.06664/TH-1]
basis: formula
method: vocabulary-dropout
params:
  sampler: tools/experiments/dropout_samplers.py:keep_half
  vocabulary: 16384
  inference: 8192
  batches: 64
  seed: 0
control:
  params:
    sampler: tools/experiments/dropout_samplers.py:keep_bernoulli
scope:
  training_vocabulary: 16384
  inference_vocabulary: 8192
  dropout: exactly half per batch
  tokens: fixed vocabulary only
notes: |
  **This tests our reading of the rule, not GTRS's training code.** The sampler is ours and no scorer is trained,
  so the result says nothing about generalisation ([[FRM-2506.06664/AX-2]]).

  Each batch must keep a fresh, uniformly drawn half of the vocabulary, with no repeats, equal in size to the
  inference vocabulary. The control keeps each trajectory on a fair coin instead. Its count is
  $\operatorname{Binomial}(16384, \tfrac12)$, with standard deviation 64, and equals 8,192 in about 0.6% of batches,
  so it must fail.
