id: PRO-utility-v1
title: The D/T/C/L protocol, v1
authors: [drafting-model]
tags: [utility, manipulation]
about: [PPR-utility, FRM-utility, CPT-preregistration, BMK-libero]
rules:
  - >-
    D. Count distinct tasks, objects and environments per 1,000 hours, from the collection manifest and never from a
    supplier's word. A frozen list decides what is distinct. Attach the synonym table, and name any difference in lists
    when comparing packages.
  - >-
    T. Train one fixed version of pi0.5 for 2,000 steps, and evaluate on 10 LIBERO tasks with 10 episodes each. The
    gain is the success rate less that of a blank or generic-data control, in percentage points.
  - T. Run two independent seeds and show both gains. The lower is the result.
  - T. From 20 points the package is significantly trainable. Below that, give the number alone.
  - T. Run an open recipe beside each evaluation as a positive control. Its reference is 62%.
  - >-
    C. Within a task, measure the mean KL divergence between collectors' actions, the coefficient of variation of
    duration, and the variance of viewpoint. Show values and distributions, with no pass mark. Warn when one collector
    made over half the package.
  - >-
    L. Separate consent for faces, anonymisation in a 5% sample, and traceability to a collector's authorisation must
    each reach 100%. Data that falls short is barred from paid delivery, and its package is marked for internal research only.
  - >-
    U. Weight D, T, C and L at 25, 40, 15 and 20. A buyer's own weights go on the report's front page. Any breach of L sets U to 0.
  - >-
    A report has six parts: protocol version, raw values with their computation, the package's sha256 manifest,
    watchdog log hashes, limitations, and how to recompute. The number of seeds is on its front page.
  - Where a contract uses a customer's own measure, report this protocol's result next to it.
  - Leave v1 as it is. A change is a new version, with its reason and its impact.
notes: >-
  These are the source's rules in our words. The source declares them frozen, but this card was written after the
  results were known. It is not frozen here, so runs under it are post hoc.
