id: PRO-v2
title: Version 2
rules: [CVaR is at most 9.]
holdout: [data/sealed.csv]
amends: PRO-v1
reason: A new budget.
impact: Later runs.
