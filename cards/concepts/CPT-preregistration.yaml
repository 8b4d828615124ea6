id: CPT-preregistration
title: Preregistration
authors: [drafting-model]
tags: [experimental-design]
aliases: [pre-registration, frozen protocol, 预注册, 预登记]
definition: |
  Recording the hypotheses, metrics, thresholds and exclusions of a study before its results are seen, so that none
  can be chosen to suit them. A later change is an amendment: it is published with its reason, beside the original.

  An analysis chosen after the results is *post hoc* (事后分析). It may be right, but its error rates are not the
  nominal ones. The checks in this library are post hoc.
