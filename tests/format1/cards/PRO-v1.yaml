id: PRO-v1
title: Version 1
rules: [CVaR is at most 10.]
holdout: [data/holdout.csv]
