"""Ways to look at a library: filters, traces, the matrix, the network and comparisons. They only read."""
