id: VER-gtrs-refinement-as-written
title: The written refinement target against its stated purpose
authors: [drafting-model]
tags: [gtrs, driving, trajectory-scoring]
verifies: [CLM-gtrs-refinement-as-written, FRM-2506.06664/TH-2]
basis: formula
method: refinement-target
data: data/gtrs/refinement.csv
params: {form: source, delta: 0.15}
control:
  params: {target: teacher}
scope: {form: as written, reading: y is the truth and ŷ the prediction}
notes: |
  **This check fails.** The clipped step is added to the prediction, so the prediction's error passes into the target.
  For $y = 0$, $\hat y = 0.95$ and $s = 0.9$ the target is 1.10, which isn't even a valid score. One such case refutes
  the bound. The worst of the table's 91 rows is 1.15. The value 0.15 for $\delta$ is our choice.

  The control takes the teacher's unclipped score as the target.
