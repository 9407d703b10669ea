"""Language models as players. The prompt and the reading of a reply need no extra."""

from gops.llm.prompts import prompt
from gops.llm.replies import read_bid

__all__ = ["prompt", "read_bid"]
