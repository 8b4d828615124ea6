id: FRM-utility
title: 'Data utility: pricing robot data by diversity, trainability, consistency and legality'
authors: [drafting-model]
tags: [utility, manipulation]
source: PPR-utility
source_version: v1
covers:
  - The opening summary of results
  - The freeze statement and §0 to §4 of the protocol
concepts: [CPT-preregistration, CPT-matched-control, BMK-libero]
about: [PRO-utility-v1]

overview: |
  What is a package of robot demonstrations worth to someone who trains on it? The source answers with four
  measurements and their weighted sum, to be used in its utility reports and in contracts that pay by effect. The rules
  ([[PRO-utility-v1]]) are meant to be locked first, so that a customer can trace each score to a criterion.

  Only one of the four has a result: in simulation, data curated for the domain trains a far better policy than
  generic data does.

  **This card is model-drafted from the Chinese text.** A person must compare the two before anything is projected from it.

definitions:
  - term: Diversity density, D (多样性密度)
    text: >-
      Three rates per 1,000 hours: distinct tasks, objects and environments. Labels come from the collection manifest, and
      are counted against a frozen list, with synonyms merged. The source's yardstick is 373 tasks, 1,146 objects and
      116 environments, which it credits to Figure.
  - term: Trainability, T (可训性)
    text: |
      The gain in success rate over a blank or generic-data control, in percentage points, at the worse of two seeds:

      $$T = \min_{j \in \{1, 2\}} 100 \left(p_j^{\text{trained}} - p_j^{\text{control}}\right)$$

      The base model (pi0.5), the training length (2,000 steps) and the test (10 LIBERO tasks, 10 episodes each) are fixed.
  - term: Significantly trainable (显著可训)
    text: Said of a package with $T \ge 20$. A smaller gain is reported as a number, with no label.
  - term: Positive control (阳性对照)
    text: >-
      A run of an open recipe that accompanies each evaluation, to reveal drift in the base model or the environment.
      It is expected to succeed 62% of the time.
  - term: Consistency, C (一致性)
    text: >-
      How alike collectors are on one task, by the mean KL divergence of their actions, the coefficient of variation of
      duration and the variance of viewpoint. It has no pass mark. A share above 50% from one collector draws a warning.
  - term: Legality, L (合规分)
    text: >-
      Three rates: separate consent for faces, passes in a 5% spot check of anonymisation, and trajectories that trace to
      an authorisation. A rate under 100% is a veto (一票否决): no paid delivery, and internal research use only.
  - term: Composite utility, U (综合效用)
    text: |
      $$U = \begin{cases} 0 & \text{under a veto} \\ 0.25\,D + 0.40\,T + 0.15\,C + 0.20\,L & \text{otherwise} \end{cases}$$

      A buyer may ask for other weights, which the report must then show on its front page.

axioms:
  - id: AX-1
    title: Locked rules earn trust
    statement: A measure is neutral, and customers can rely on it, when its owner can't adjust it after seeing results.
  - id: AX-2
    title: A controlled gain measures the data
    statement: >-
      With the model, the training length and the test held fixed, the gain over a control is due to the data, and 20
      points of it are significant.
  - id: AX-3
    title: Four dimensions make up utility
    statement: The worth of a package is a weighted sum of D, T, C and L, in which T counts most.
  - id: AX-4
    title: Legality can't be traded
    statement: >-
      No merit makes up for missing consent, anonymisation or provenance. The source appeals to Article 29 of China's
      Personal Information Protection Law, and to rules on processing facial data.
  - id: AX-5
    title: Volume can pass for variety
    statement: Many trajectories from one collector look more diverse than they are.

theorems:
  - id: TH-1
    title: The curated data is significantly trainable
    statement: On both seeds that have a control, the curated data gains at least 20 points.
    scope: {benchmark: LIBERO, base_model: pi0.5, figures: as published}
  - id: TH-2
    title: The confirmed gain is 81 points
    statement: The trainability result that the preregistered rules confirm is a gain of 81 points at equal budget.
    scope: {benchmark: LIBERO, base_model: pi0.5, figures: as published, reading: the headline is the result for T}

observations:
  - id: OB-1
    title: The main experiment
    statement: With 50 trajectories in each arm, data curated for the domain reaches 86% success, and generic data 0%.
    locator: Opening summary, T
  - id: OB-2
    title: The equal-budget comparison
    statement: Against a strict control with the same budget, the gap is 81 points. The source marks it CONFIRMED.
    locator: Opening summary, T
    supports: [TH-2]
  - id: OB-3
    title: The seeds
    statement: Two seeds with both arms give 81% and 71%. A third gives 80% in its trained arm, and has no control.
    locator: Opening summary, T; §3 for n = 2
    supports: [TH-1]
  - id: OB-4
    title: D, C and L have no results
    statement: >-
      D and C await the first data that the authors collect themselves. For L, detectors of faces and of black or frozen
      frames exist, and automatic anonymisation is unfinished.
    locator: Opening summary, D, C and L

arguments:
  - id: AR-1
    title: Freeze the rules and show the working
    premises: [AX-1]
    statement: >-
      Since trust needs fixed rules, a change takes a new version with a stated reason and impact. Each report names its
      version, and carries the raw values, hashes, limitations and instructions that let a customer recompute it.
  - id: AR-2
    title: Both seeds clear the bar
    type: empirical
    premises: [AX-2, OB-1, OB-3]
    concludes: [TH-1]
    statement: The main experiment shows a large gain, and each complete seed repeats one far above 20 points.
  - id: AR-3
    title: Charge on the confirmed gap
    type: empirical
    premises: [AX-1, AX-2, OB-2]
    concludes: [TH-2]
    statement: The equal-budget gap passed a test set in advance, so it can stand as the main ground for a fee.
  - id: AR-4
    title: Sum, then veto
    premises: [AX-3, AX-4]
    statement: >-
      A sum alone would let a large gain pay for a breach of consent. So L is both a term of U and a condition on it.
  - id: AR-5
    title: Look at who collected the data
    premises: [AX-5]
    statement: Counts of labels don't show that one person did most of the work, so C comes with a concentration warning.

commentary:
  author:
    - T has been tried only in simulation. A real deployment needs its own proof of concept, and a real-robot T is left to v1.1.
    - There are two seeds. The third is to raise n to 3, or to downgrade the verdict.
    - A threshold for C is put off until there is real data to set it by.
    - D depends on each task pack's list, so comparisons across packs must state how the lists differ.
    - Weights express a position, which is why a reader must be able to see them.
  library:
    - >-
      **The structure is ours.** The source has rules and results, and no axioms or theorems. TH-2 reads the 81 points,
      which it features under T and gives as a ground for its fees, as its result for T. It never writes T = 81. As the gap
      in one comparison (OB-2), the figure is not in dispute.
    - >-
      **Erratum: the result is 71, not 81.** §1.2 takes the lower seed, and a seed without a control has no gain. That
      gives 71 points with n = 2 ([[CLM-utility-71pp]], [[CLM-utility-81pp-headline]]). The summary does show both seeds,
      and both figures are above the bar of 20.
    - >-
      **The seeds' controls aren't given.** The 81% and 71% may be success rates or gains. We take controls of 0%, under
      which the two agree. On neither reading is T above 71. But if they are success rates, TH-1 needs the second seed's
      control to be at most 51%, which the source doesn't state. Nor is it said how the 86% of OB-1 relates to the seeds
      ([[CLM-utility-main-experiment]]).
    - >-
      **Preregistration is not established.** The frozen text already refers to the seeds' evidence and to n = 2. So it was
      written with some results in hand, and we have seen no earlier record of the 20-point bar.
    - >-
      **U is undefined.** D is three rates, T is in points, and C is three quantities for which lower is better. The source
      puts none on a common scale. kb gives U a value only when all four are measured and a check declares the scales,
      or under a veto ([[CLM-utility-composite]]). Unknown legality is no pass.
    - >-
      **The positive control has no tolerance,** and no result for it is given beside the seeds. A check must declare how
      far from 62% it may fall.
    - >-
      **C is described twice, differently:** as a rate of agreement in the summary, and as divergences in §1.3. We follow
      §1.3. It leaves the direction, bins and smoothing of KL open, so a check declares them.
    - >-
      **D favours small packages.** Three tasks in one hour are 3,000 per 1,000 hours. We have not confirmed the figures
      credited to Figure, or that they are rates.
    - >-
      **"Significant" is a threshold, not a test.** kb compares exact fractions, so that 60% against 40% reaches it, and adds
      an interval. The interval treats episodes as independent, though they share ten tasks.
    - >-
      **The gain depends on the control.** Against generic data that never succeeds, it can't separate careful curation
      from merely being data of the tested tasks. Uncurated data of those tasks would be the closer [[CPT-matched-control]].
