id: FRM-2506.06664
title: 'GTRS: one scorer for fixed and generated trajectories'
authors: [drafting-model]
tags: [gtrs, driving, trajectory-scoring]
source: PPR-2506.06664
source_version: v1
covers:
  - Abstract
  - §3, the method
  - The outline of the experiments, without their tables
concepts: [CPT-017, BMK-006, CPT-trajectory-vocabulary, CPT-distribution-shift]
about: [PPR-2603.29163, DIS-gtrs-sparsedrivev2, DIS-003]

overview: |
  A planner that scores candidate trajectories and drives the best one is limited by the candidates that its
  scorer can judge. GTRS aims at a scorer that is not tied to its training candidates. It learns on a fixed set,
  larger than the one it will use and thinned at random, and is then also asked to rank the output of a diffusion
  model. A second variant adds rotated camera views and a stage that separates near-ties.

  **This card is model-drafted from a Chinese reconstruction of arXiv:2506.06664v1, not from the paper itself.**
  It was written to await G1: a person must compare it with the paper before anything is projected from it.

definitions:
  - term: Trajectory generator (轨迹生成器)
    text: >-
      The source of the $N$ per-scene proposals $\mathcal V_{dp}$: a diffusion transformer conditioned on
      bird's-eye-view (BEV) features, which BEV queries gather from an image backbone. It learns by DDPM denoising
      of waypoints normalised by first differences, with BEV segmentation as an auxiliary task, as in Transfuser.
  - term: Generalized vocabulary scorer, GTRS-Dense (广义词表打分器)
    text: >-
      A descendant of Hydra-MDP in which each candidate is a token. A transformer decoder scores these tokens
      against those of an image backbone.
  - term: Super-dense training vocabulary (超稠密词表)
    text: >-
      The fixed set $\mathcal V_{XL}$, with $|\mathcal V_{XL}| = 16384$. At inference its place is taken by
      $\mathcal V_L$, with $|\mathcal V_L| = 8192$.
  - term: Vocabulary dropout (词表 dropout)
    text: >-
      Each training batch sees a random half of $\mathcal V_{XL}$. It is meant to do three jobs: regularise against
      memorising particular trajectories, accustom the scorer to a shifting candidate set, and give training the
      token count of inference.
  - term: Sensor augmentation (传感增广)
    text: >-
      Training on views turned horizontally by a controlled 2D rotation, with the labels transformed to match.
      GTRS-Aug combines it with refinement training.
  - term: Refinement training (精化训练)
    text: |
      During training only, a further transformer decoder rescores the best $k$ candidates in stages. Its soft target is

      $$\tilde y_i^m = \hat y_i^m + \operatorname{clip}\left(s_{i,\text{teacher}}^m - y_i^m,\ -\delta_m,\ \delta_m\right)$$

      where the teacher is an exponential moving average (EMA) of the model, and $\delta_m$ is meant to bound how far
      the target strays from the ground truth.

axioms:
  - id: AX-1
    title: Neither kind of candidate set is enough
    statement: >-
      Coverage and precision come from different places. A fixed vocabulary spans the space of trajectories but is
      too coarse to fit a scene closely; a few generated proposals fit closely but leave much of that space unseen.
  - id: AX-2
    title: Training on more candidates than inference uses makes a scorer generalise
    statement: >-
      The mismatch between training and use is what helps. Meeting a very dense vocabulary first, and only part of it
      later, is taken to leave the scorer with features that carry over to other candidates.
  - id: AX-3
    title: Perception is where domains differ most
    statement: >-
      What chiefly limits a planner outside its training domain is the shift in its sensor input.
  - id: AX-4
    title: Near-ties need their own training
    statement: >-
      Two almost identical trajectories can differ in safety, and a scorer tells them apart only if it is trained
      specifically to do so.

theorems:
  - id: TH-1
    title: Dropout equalises the token counts
    statement: >-
      Under vocabulary dropout, the subset $S_b \subset \mathcal V_{XL}$ kept for any training batch $b$ has as many
      trajectory tokens as the inference vocabulary:
      $|S_b| = \tfrac12 |\mathcal V_{XL}| = 8192 = |\mathcal V_L|$.
    scope:
      training_vocabulary: 16384
      inference_vocabulary: 8192
      dropout: exactly half per batch
      tokens: fixed vocabulary only
  - id: TH-2
    title: The refinement target stays near the truth
    statement: >-
      The clip keeps the soft target of refinement training within $\delta_m$ of the ground truth:
      $|\tilde y_i^m - y_i^m| \le \delta_m$.
    scope:
      form: as written
      reading: y is the truth and ŷ the prediction

observations:
  - id: OB-1
    title: The challenge result
    statement: The authors report that GTRS won the NAVSIM v2 challenge.
    locator: The reconstruction's §0, §4 and §6
  - id: OB-2
    title: The dropout ablation
    statement: >-
      On Navhard, GTRS-Dense trained on $\mathcal V_{XL}$ and choosing from $\mathcal V_{dp} \cup \mathcal V_L$
      scores 42.0 EPDMS without vocabulary dropout and 43.4 with it. Both figures are second-hand: 42.0 is from
      third-party notes, and 43.4 from a copy of the paper's prose.
    locator: The ablation of vocabularies and dropout, named in the reconstruction's §4 (table not seen)
  - id: OB-3
    title: The other comparisons
    statement: >-
      The authors also compare GTRS-Dense with GTRS-Aug, and ablate sensor augmentation and refinement. The
      reconstruction gives none of the figures.
    locator: The reconstruction's §4 (tables not seen)

arguments:
  - id: AR-1
    title: Combine the two kinds of candidate
    premises: [AX-1]
    statement: >-
      Each kind supplies what the other lacks, so the planner should have both: a generator for precision and a
      vocabulary scorer for coverage. Augmentation with refinement is the design's third part, there for robustness.
  - id: AR-2
    title: Use different vocabularies for training and inference
    premises: [AX-2]
    concludes: [TH-1]
    statement: >-
      If the mismatch is what produces generalisation, build it in: random halves of $\mathcal V_{XL}$ for training,
      $\mathcal V_L$ afterwards, which is the same number of tokens. The scorer that results
      needs no separate training to rank $\mathcal V_{dp}$.
  - id: AR-3
    title: Perturb the sensors
    premises: [AX-3]
    statement: >-
      If input shift is the obstacle, the scorer should meet some in training. Rotated views supply it, and
      transforming the labels with them keeps the supervision correct.
  - id: AR-4
    title: Refine the leading candidates
    premises: [AX-4]
    concludes: [TH-2]
    statement: >-
      The specific training that near-ties call for is given to the top $k$ candidates, through an extra decoder
      that learns from an EMA teacher's clipped soft targets. The clip is what holds those targets near the truth.
  - id: AR-5
    title: The results favour the design
    type: empirical
    premises: [OB-1, OB-2, OB-3]
    statement: >-
      The challenge result and the ablations are offered in favour of the choices in AR-1 to AR-4. They are
      evidence for those choices and prove none of the axioms.

commentary:
  author:
    - >-
      Besides the challenge, the abstract's yardstick is the privileged planner, which is told the true state of the
      scene. GTRS has only degraded sensor data to go on, and is said to be not far behind.
  library:
    - >-
      **What was read.** The division into axioms and arguments is the reconstruction's. It gives no scores, and we
      saw none of the paper's tables. Go to the paper before implementing anything.
    - >-
      **TH-1 is our addition.** The reconstruction lists no theorem. We drew this one from the definition of
      vocabulary dropout, reading "half" as exactly half, and [[VER-gtrs-dropout]] tests that reading. AX-2 motivates
      the design from which the count follows (AR-2), and gets no support in return: equal counts say nothing about generalisation.
      Nor does TH-1 count
      generated proposals. With $\mathcal V_{dp}$ added, inference has $N$ more candidates than training.
    - >-
      **Erratum: the refinement target.** The definition keeps the formula as we found it, but that formula does not
      hold the target within $\delta_m$ of the ground truth. Read $y$ as the truth and $\hat y$ as the prediction
      (the reconstruction defines neither), and take $y = 0$, $\hat y = 0.95$, $s = 0.9$, $\delta = 0.15$: the target
      is 1.10. This library uses $\tilde y = y + \operatorname{clip}(s - y, -\delta, \delta)$, which gives 0.15. We
      don't know whether the slip is the paper's or the reconstruction's. TH-2 is our statement of the purpose
      that the reconstruction gives $\delta_m$. If $\hat y$ and $y$ both mean the truth, the slip is one of notation, and
      the two forms agree. See [[CLM-gtrs-refinement-as-written]] and [[CLM-gtrs-refinement-corrected]].
    - >-
      **Erratum: the metric.** The reconstruction names PDMS ([[CPT-017]]). NAVSIM's documentation scores v2 with
      EPDMS ([[BMK-006]]), and the GTRS figures on this card are EPDMS.
    - >-
      **Erratum: reactivity.** The reconstruction calls NAVSIM v2 non-reactive. That holds for the planner, but in
      the two-stage evaluation the surrounding traffic reacts by default. It is still no closed-loop test: see
      [[DIS-003]].
    - >-
      **Generalisation is assumed, not shown.** The gain from dropout in OB-2 is 1.4 points, second-hand and with no
      interval. Cite it with its configuration: both vocabularies, how they were built, and the dropout rate.
      Our toy experiment ([[CLM-gtrs-toy-dropout]]) is no evidence for or against that figure.
    - >-
      **The released checkpoints score lower.** The README of NVlabs/GTRS (commit 5352e061) lists 41.7 EPDMS for
      GTRS-Dense and 42.1 for GTRS-Aug, both with a V2-99 backbone. The paper's figure for each, second-hand, is
      43.4. We have not established that the configurations are the same.
    - >-
      **What training needs.** The generator uses BEV segmentation labels, so GTRS is not free of perception
      supervision. Refinement costs nothing at inference, but brings a teacher and the thresholds $\delta_m$ to tune.
    - >-
      **SparseDriveV2 disagrees** ([[PPR-2603.29163]]) about the need for generated proposals. Its 90.1 EPDMS with
      ResNet-34 can't be set against GTRS's figures on Navhard. As the scopes aren't aligned, this is a discussion,
      [[DIS-gtrs-sparsedrivev2]], and not a conflict.
