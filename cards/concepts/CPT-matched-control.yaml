id: CPT-matched-control
title: Matched control
authors: [drafting-model]
tags: [experimental-design]
aliases: [matched baseline, 匹配对照, 匹配对照组]
broader: [CPT-paired-comparison]
definition: |
  The second arm of a paired comparison, built to equal the treatment in everything but the factor under study:
  the same scenes, seeds and budget, and a change of the same size. A gain over doing nothing may come from any
  change at all. A gain over a matched control is left with the factor as its explanation, as far as the matching goes.

  This is not the `control` of a check, which is a known-bad case that shows the check can fail.
