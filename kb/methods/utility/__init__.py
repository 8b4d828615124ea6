"""The utility of a package of robot data: diversity, trainability, consistency, legality, and their sum."""
