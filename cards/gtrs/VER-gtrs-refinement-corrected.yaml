id: VER-gtrs-refinement-corrected
title: The corrected refinement target on the same inputs
authors: [drafting-model]
tags: [gtrs, driving, trajectory-scoring]
verifies: [CLM-gtrs-refinement-corrected]
basis: formula
method: refinement-target
data: data/gtrs/refinement.csv
params: {form: corrected, delta: 0.15}
control:
  params: {target: teacher}
scope: {form: corrected}
notes: |
  The bound holds by construction, so this only shows that the correction mends the cases on which
  [[VER-gtrs-refinement-as-written]] fails: the worked one now gives 0.15. It doesn't show what GTRS trained on.

  The control takes the teacher's unclipped score as the target, and must fail.
