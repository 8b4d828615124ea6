"""Audits of a policy trained as a constrained MDP: its costs, critic, multiplier and shield."""
