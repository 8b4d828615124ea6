id: CLM-cheap
title: The cost is low
statement: The mean cost $c \in \R$ is low.
