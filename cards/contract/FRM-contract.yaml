id: FRM-contract
title: 'Contract compliance: testing by intervention whether a policy reads its state'
authors: [drafting-model]
tags: [contract, policy-interface]
source: PPR-contract
source_version: v6
covers:
  - §0, the three claims and the recap of the first part
  - §1, training, augmentation and the safety filter
  - §2, the four kinds of evidence and the five layers
  - §3 and §4, the code sketch and the open questions
concepts: [CPT-state-contract, CPT-matched-control, CPT-safety-filter, CPT-calibration, CPT-distribution-shift]

overview: |
  An estimator can tell a policy more than its best guess: what else may be true, how old the estimate is, and where it
  came from. A policy can throw all that away and still succeed on a benchmark. The source proposes to find out by
  changing one part of the state at a time, and watching what the policy does.

  It asks for four kinds of evidence, sorts results into five layers, and allows no total score. It also says what to change
  in training, and sketches an interface in Python. It is a proposal, with no measurements.

  In the formulas, $\hat S$ is the structured state, $O$ the raw observation and $L$ the instruction. The policy
  $\pi$ has the representation $Z$ and the task score $J$, for which higher is better.

  **This card is model-drafted from the Chinese text.** A person must compare the two before anything is projected from it.

definitions:
  - term: Consumer contract (消费方契约)
    text: >-
      What a policy declares, $\mathcal C_\pi = (Q_\pi, \mathcal O_\pi, V_\pi)$: the queries that it needs answered, its
      obligations, and the schema versions that it reads. Another version is refused unless there is an adapter.
  - term: The three semantic losses (语义损失)
    text: |
      Meaning can be lost in the declaration, in the encoding or in the choice of action:

      $$L_{\text{declared}} = \sum_{q \in Q^{\text{req}}} w_q \, \mathbf 1[\nexists\, q' \in Q_\pi : q' \succeq q]$$

      $$L_{\text{projection}} = I(Y; \hat S \mid Z, O, L)$$

      $$L_{\text{decision}} = \mathbb E\, \mathbf 1[D_{\mathcal A}(\pi(\hat S), \pi(\hat S')) < \epsilon]$$

      Here $q' \succeq q$ when $q'$ subsumes $q$, and $Y$ holds the answers to the contract's queries. The last mean is
      over pairs of states that call for different actions. The losses can be audited apart, but each affects the next.
  - term: Action distance (动作距离)
    text: >-
      $D_{\mathcal A}$, a distance between distributions of actions that disregards differences among equivalent actions.
  - term: Compliance evidence (合规证据)
    text: |
      | Kind | Measured by |
      |---|---|
      | Semantic (语义) | Equivariance |
      | Representation (表示) | Conditional probes, $E_{\text{contract}}$, HPC, HSS, and calibration by ECE, NLL, Brier score and coverage |
      | Decision (决策) | CAG with a null and an oracle, SDS, and the three $\Delta J$ |
      | Safety (安全) | Forcing a constraint's certification, and watching the filter |
  - term: The five layers (五层评估)
    text: >-
      Retention (保留): the field is in $Z$. Sufficiency (充分性): $Z$ can answer the query. Behavioural use (行为使用): the
      response is as declared. Utility (效用): the score is better for it. Safety (安全): doubt makes the filter cautious.
  - term: Conditional probe (条件探针)
    text: >-
      $I(\text{field}; Z \mid O)$: what the representation says of a field once the observation is known.
  - term: Type I intervention, equivariance (等变性)
    text: |
      A change $T$ of frame, or of the order of hypotheses, that has a known counterpart $T_\pi$ on actions. The error should be 0:

      $$\text{Equiv} = \mathbb E\, d\big(\pi(T \hat S),\, T_\pi \pi(\hat S)\big)$$

      In training, the squared difference is a loss.
  - term: Type II intervention, order-constrained response (序约束响应)
    text: |
      The consumer declares in advance an order of severity and a scalar response $r$, such as the chance of stopping. The loss is

      $$\sum_{T_1 \preceq T_2} \max\big(0,\; r(\pi(T_1 \hat S)) - r(\pi(T_2 \hat S)) + \delta\big)$$
  - term: Type III intervention, unconstrained (无约束干预)
    text: >-
      A change to which no response is owed, such as removing a redundant sensor. It has no training loss, and is judged by ablation.
  - term: Degradation operator (降级算子)
    text: >-
      A map $(\mu, \Sigma, m) \mapsto (\mu', \Sigma', m')$ on an estimate and its metadata, for augmentation. The six are
      mask, missing, stale, latency, bias and corruption, and each may move several fields. The metadata are age, latency,
      health, validity and availability. Trust is derived from them, and never set directly.
  - term: Interface compliance, E_contract (接口合规)
    text: |
      Change the state alone, in $K$ ways, each with a declared set $\mathcal R_k$ of permitted responses. Lower is better:

      $$E_{\text{contract}} = \frac 1K \sum_k \mathbf 1\big[D_{\mathcal A}(\pi(T_k \hat S), \mathcal R_k) > \epsilon\big]$$
  - term: Decision competence, HPC (决策能力)
    text: |
      Change the world, so that state and observation still agree. A simulator gives world $k$ its admissible actions $\mathcal A_k^*$:

      $$\text{HPC} = \frac 1K \sum_k \Pr_{a \sim \pi(\hat S_k, O_k)}[a \in \mathcal A_k^*]$$
  - term: Hypothesis separation score, HSS (假设区分度)
    text: |
      $$\text{HSS} = \frac 1{\lvert P \rvert} \sum_{(i, j) \in P} D_{\mathcal A}\big(\pi(T_i \hat S), \pi(T_j \hat S)\big)$$

      $P$ holds pairs that call for different actions. They are all changes of the state, or all changes of the world. HSS
      counts only when $E_{\text{contract}} < \tau_E$, and is shown beside entropy.
  - term: Staleness response compliance, SDS (陈旧响应合规)
    text: |
      Hold the observation fixed and set the age $\alpha$. SDS is the distance from the response curve to the set of legal
      curves. Its estimators are, for an order and for declared bands of age:

      $$V_{\text{order}} = \mathbb E_{\alpha_i \preceq \alpha_j} \max(0,\; r_i - r_j + \delta)$$

      $$V_{\text{trans}} = \Pr[\text{the observed state is not the one declared at } \alpha]$$

      The margin is that of training, such as half the standard deviation of $r$.
  - term: Contract ablation gap, CAG (契约消融差距)
    text: |
      $$\text{CAG}_X = J(\pi \mid \hat S) - J(\pi \mid \text{collapse}_X \hat S)$$

      $X$ is hypotheses, age, provenance or negative evidence. Only the gap of a fixed policy is evidence of compliance.
      With retraining, it compares representations.
  - term: Matched null (匹配的空对照)
    text: >-
      A state $\tilde S$ in the collapsed format that keeps the marginal distribution and what the decision needs, and
      alters only what is irrelevant. Its gap is $\Delta J_{\text{null}} = J(\pi \mid \hat S) - J(\pi \mid \tilde S)$.
  - term: Oracle gap (特权基线差距)
    text: >-
      $J_{\text{oracle}} - J(\pi \mid \hat S)$, where the oracle is a policy that sees the true state. It is reported apart from HPC.
  - term: Source ablations (来源消融)
    text: >-
      The score lost without provenance ($\Delta J_{\text{where}}$), without correlations ($\Delta J_{\text{dep}}$) and
      without negative evidence ($\Delta J_{\text{neg}}$, on a ranking score). Each removes one field.
  - term: Three-state certification (三态认证)
    text: >-
      Each constraint is safe, unsafe or unknown, on evidence particular to it: validity, observability, the posterior, age
      and the model's coverage. Safe keeps the normal margin. Unsafe tightens it or stops. Unknown falls back or tightens.
      The applied action must be in $\bigcap_j g_j$, where $g_j$ is what constraint $j$ allows.

axioms:
  - id: AX-1
    title: A policy is a consumer of a contract
    statement: The fields of a state have agreed meanings, and a policy can be held to what it declares about them.
  - id: AX-2
    title: Success doesn't show compliance
    statement: Only a controlled change of the input shows how a policy reads it.
  - id: AX-3
    title: The consumer declares what is legal
    statement: >-
      The order of severity and the permitted responses are chosen beforehand, and don't follow from physics. Several
      responses may be legal, a flat one among them.
  - id: AX-4
    title: Changing the state doesn't change the world
    statement: An edited state has permitted responses. Only an edited world has new best actions.
  - id: AX-5
    title: Only differences that matter to action count
    statement: Telling two states apart has no merit when the same action suits both.
  - id: AX-6
    title: Relaxing takes evidence
    statement: >-
      A constraint may be eased only on enough valid evidence. A failed sensor supplies none, though another sensor may.

theorems:
  - id: TH-1
    title: One kind of evidence can't replace another (Claim A)
    statement: >-
      A policy can pass a probe, or have a large CAG, and yet fail a semantic test. It can pass the safety test without
      retaining a field. So compliance needs all four kinds of evidence.
    scope: {regime: fixed}
  - id: TH-2
    title: Retention doesn't imply sufficiency (Claim B)
    statement: A representation can carry information on a field, and still be unable to answer the contract's query.
    scope: {regime: fixed}
  - id: TH-3
    title: Sufficiency doesn't imply use (Claim B)
    statement: A policy can have all that it needs to respond as declared, and not do so.
    scope: {regime: fixed}
  - id: TH-4
    title: Use doesn't imply utility (Claim B)
    statement: A policy can respond as declared, and score no better for it.
    scope: {regime: fixed}
  - id: TH-5
    title: Utility and safety are separate (Claim B)
    statement: A policy can pass either of these layers and fail the other.
    scope: {regime: fixed}
  - id: TH-6
    title: The faults are in the interface (Claim C)
    statement: >-
      The faults that silently lose a contract's meaning lie in the interface rather than in the model's architecture, and
      the four kinds of evidence can locate them.
    scope: {subject: the source's code sketch}
  - id: TH-7
    title: CAG needs a matched null
    statement: >-
      A change of format alone can produce a large CAG. The gap is evidence of use only when it is much greater than the null's.
    scope: {regime: fixed}
  - id: TH-8
    title: The hinge measures the distance to the legal curves
    statement: >-
      $V_{\text{order}}$ can serve as SDS, so a response that keeps the declared order, even a flat one, is not penalised.
    scope: {estimator: V_order, margin: above 0}
  - id: TH-9
    title: Randomness earns no HSS
    statement: With its gate, HSS credits a policy that tells hypotheses apart, and not one that acts at random.
    scope: {regime: fixed}
  - id: TH-10
    title: Forcing certifications exposes a filter that relaxes
    statement: >-
      Setting constraints to unknown or unsafe separates a filter that tightens from one that eases a constraint for lack of evidence.
    scope: {regime: fixed}
  - id: TH-11
    title: A conditional probe isn't fooled by a proxy
    statement: >-
      When the observation predicts a field, a plain probe can succeed on a representation that dropped it. A conditional one doesn't.
    scope: {regime: fixed}
  - id: TH-12
    title: The filter's loop gives the intersection
    statement: Passing the action through each constraint in turn, with no early return, gives one that they all allow.
    scope: {filter: in sequence, step: Euclidean projection}

observations:
  - id: OB-1
    title: A proxy for age
    statement: >-
      In an imagined case, complex scenes are slower to process. A probe then reads age from the image, and its 99% accuracy proves nothing.
    locator: §1.1, category A
  - id: OB-2
    title: Age needn't matter
    statement: For a robot at rest, an image 100 ms old is as good as one 10 ms old.
    locator: §1.1, Type II
  - id: OB-3
    title: A banded response
    statement: A legal policy may act normally below 50 ms, fall back from 50 ms, and stop from 100 ms.
    locator: §1.1, Type II; §2.3
  - id: OB-4
    title: The kind of degradation is hidden in deployment
    statement: >-
      An augmenter knows which fault it injected, and a deployed robot doesn't. It has only the metadata.
    locator: §1.2
  - id: OB-5
    title: Two states are too few
    statement: >-
      A broken sensor, a detected obstacle and a clear view call for three reactions. A safe collision constraint also says
      nothing of an unknown torque constraint.
    locator: §1.3
  - id: OB-6
    title: A collapse changes the format
    statement: A policy that was trained on mixtures may never have been given a single Gaussian.
    locator: §2.5, matched null control
  - id: OB-7
    title: Three faults in earlier sketches
    statement: >-
      The author repaired a missing call to a parent constructor, a schema check that let a mismatch through, and a top-$k$
      option that mixed two choices.
    locator: §0.3, Claim C; §3; §4
    supports: [TH-6]

arguments:
  - id: AR-1
    title: Each test asks its own question
    premises: [AX-1, AX-2]
    concludes: [TH-1, TH-2, TH-3, TH-5]
    statement: >-
      Declaration, encoder, policy and filter can each go wrong. A test of one leaves the others open, so a sum of scores could hide a failure.
  - id: AR-2
    title: The field may not be the bottleneck
    premises: [AX-3, OB-2]
    concludes: [TH-4]
    statement: The contract fixes the response and the task fixes the score. A task need not reward that response.
  - id: AR-3
    title: From three repairs to a rule
    type: empirical
    premises: [AX-1, OB-7]
    concludes: [TH-6]
    statement: None of the three faults depends on the backbone, so choosing another model would not have removed them.
  - id: AR-4
    title: Separate format from information
    premises: [AX-2, OB-6]
    concludes: [TH-7]
    statement: A collapse changes both. The null changes only the format, so only a loss beyond the null's is due to information.
  - id: AR-5
    title: Count violations
    premises: [AX-3, OB-3]
    concludes: [TH-8]
    statement: >-
      No one curve is the right one, and there are infinitely many legal ones. Violations of the order can be computed on a finite grid.
  - id: AR-6
    title: Gate separation on legal responses
    premises: [AX-4, AX-5]
    concludes: [TH-9]
    statement: >-
      Noise can make two responses differ, but it also takes them out of the permitted sets. Testing those sets needs no best action.
  - id: AR-7
    title: Test for tightening
    premises: [AX-2, AX-6, OB-5]
    concludes: [TH-10]
    statement: >-
      A filter that relies on the policy's belief shares its blind spots. It must read the certification, so the test sets
      that. Falling back, tightening and stopping all pass.
  - id: AR-8
    title: Hold the proxy fixed
    premises: [OB-1]
    concludes: [TH-11]
    statement: Whatever $Z$ takes from the observation alone adds nothing once the observation is given.
  - id: AR-9
    title: Visit every constraint
    premises: [AX-6, OB-5]
    concludes: [TH-12]
    statement: No constraint may excuse another, so the loop applies every one, including those that are safe.
  - id: AR-10
    title: Train on what deployment provides
    premises: [AX-1, OB-4]
    statement: >-
      The policy gets the degraded metadata. The name of the degradation may weight a loss or slice a report, and is no input.

commentary:
  author:
    - These measures add to the success rate, and don't replace it.
    - >-
      CAG measures how much a task's score depends on a field, and a shortcut can produce it too. The author suggests retraining
      with age made independent of difficulty, and seeing whether the gap remains.
    - A CAG near 0 may mean that the task doesn't need the field. With a large oracle gap, it suggests that information goes unused.
    - >-
      Where a state is sampled, the arms of an intervention must share their random numbers. If they don't, HSS, SDS and
      $E_{\text{contract}}$ measure the sampling too (§3).
    - Probes are for diagnosis. A policy can use a field without predicting it.
    - The sketch is one way to read a state, and covers only the input. Carrying correlations from fields to tokens is unsolved.
    - How to choose $\tau_E$ and $\delta$, and the experiment on shortcuts, are left to a later benchmark.
  library:
    - >-
      **The structure is ours.** The source boxes three claims. We split Claim B in four, and draw TH-7 to TH-12 from its
      methods. The scopes are ours, as are many of the Chinese terms, since it mostly uses English ones. We know the first part
      only through its recap.
    - >-
      **Nothing is measured.** Its examples are imagined, and the reviewer that it often answers is unnamed. Our checks use
      scripted policies on a toy task ([[CLM-contract-complies]]). They can show that a case exists, and not how common it is.
      TH-6 rests on three repairs to the author's own sketch, and we have no test for it.
    - >-
      **Erratum: the SDS hinge penalises legal curves.** With $\delta = 0.05$ a flat curve scores 0.05
      ([[CLM-contract-hinge]]). The illegal 0.1, 0.5, 0.9, 0.85, 0.9 does better, at 0.015.
      A finer grid also dilutes any violation. kb reports
      $V_{\text{order}}$, and judges by the largest $\max(0, r_i - r_j - \text{tolerance})$ within one observation. The bands of
      OB-3 also break the order if $r$ is the chance of fallback, so they need $V_{\text{trans}}$.
    - >-
      **TH-8 joins two statements of §2.3:** that SDS is a distance to the legal curves, which may be flat, and that
      $V_{\text{order}}$ implements it. The source never says outright that a legal curve scores 0. It also mentions taking
      the largest hinge, before it settles on the mean. kb's rule is that form, with a tolerance in place of the margin.
    - >-
      **"Much greater than the null" is undefined.** Read as CAG above twice the null's gap, it holds half the time on pure
      noise. kb wants the paired lower bounds of full − collapsed and of null − collapsed both above a declared margin. With
      no null, or after retraining, the result is inconclusive. "Near 0" takes an equivalence test.
    - >-
      **The null's conditions conflict.** One component drawn by weight keeps the marginal distribution, and the likeliest one
      keeps the decision. In general no choice does both. kb's null keeps the decision.
    - >-
      **An oracle gap doesn't show that a field is unused.** The oracle also knows things that the state never held
      ([[VER-contract-cag-provenance]]).
    - >-
      **Erratum: a sequence is not an intersection.** Take $x \le 0$, $y \le x - 1$ and the proposal $(2, 0)$. Projecting on
      each in turn ends outside one of them, in either order ([[CLM-contract-sequence]]). The joint projection is $(0, -1)$.
      The source doesn't define its steps, or say what happens when the intersection is empty. kb projects jointly, and reports an empty one.
    - |
      **Errata in the code sketch of §3.** kb's interface repeats none of them.

      - The `topk` branch, which is the default, never sets $\mu$ or $\Sigma$.
      - `staleness` is never read.
      - `belief_update` does the same as `ignore`.
      - An adapter is accepted, but the unconverted state is what gets read.
      - A certification that is none of the three names passes unfiltered.
      - The policy never calls the safety filter.
    - >-
      **Mutual information has no estimator.** The plug-in one, from counts, is biased upward. Show each observation at two
      ages and let $Z$ be a fair coin: it finds 0.5 bit on average, where there is none. With one row an observation it always
      finds 0. kb requires repeated observations, and subtracts a permutation baseline.
    - >-
      **The sign of $\Lambda$ is in doubt.** §1.3 and §2.6 raise it to make a constraint unknown, though a high value favours
      a clear path. The source leaves the direction to its first part. kb takes $\Lambda = \log \frac{P(\text{no detection} \mid \text{clear})}{P(\text{no detection} \mid \text{obstacle})}$.
      A blind sensor gives 0, and so unknown.
    - >-
      **Safe is described two ways.** §1.3 narrows it from leave to relax to keeping the normal margin, yet §2.6 still counts
      relaxing as correct. kb keeps the normal margin.
    - >-
      **$D_{\mathcal A}$ and the thresholds are left open.** kb uses total variation over classes of equivalent actions. A check
      must declare $\epsilon$, $\tau_E$ and the margin of CAG.
    - >-
      **Errata in the citations,** which the source says it checked. It gives arXiv 1806.07537 as a paper on diagnostics by
      Adebayo et al., but that ID is DeepAffinity. We could not confirm 1802.08670, given as Osband et al. These are its
      references for the conditional probe and the matched null.
    - >-
      **There is no §3.5.** §4.2 points there for the experiment on shortcuts. §3 ends at §3.1, and the experiment is outlined in §2.5.
