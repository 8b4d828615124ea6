id: CLM-wins
title: CLM-wins
statement: Ours beats the baseline by [[VER-wins:difference:.1f]].
