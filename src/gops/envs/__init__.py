"""Environments for reinforcement learning.

`gops.envs.pettingzoo` and `gops.envs.openspiel` each need the extra of the same name.
"""

from gops.envs.batch import BatchEnv, Step, observe

__all__ = ["BatchEnv", "Step", "observe"]
