id: VER-table
title: VER-table
basis: reanalysis
method: estimate
data: data/scores.csv
sql: SELECT system, task, score FROM data
params: {column: score, per: [system, task]}
