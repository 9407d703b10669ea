"""Environments for reinforcement learning.

The modules `gymnasium`, `pettingzoo` and `openspiel` each need the extra of the same name.
"""

from gops.envs.batch import BatchEnv, Step, observe

__all__ = ["BatchEnv", "Step", "observe"]
