"""A bar chart in characters, of the chance of winning by round."""

BLOCKS = " ▁▂▃▄▅▆▇█"
ASCII_BLOCKS = " _=#"
PRINTED_HEIGHT = 7


def bar(chance: float, height: int, blocks: str = BLOCKS) -> str:
    """One bar, a character for each row from the top. Only a sure result is empty or full."""
    steps = len(blocks) - 1
    filled = round(chance * height * steps)
    if 0 < chance < 1:
        filled = min(max(filled, 1), height * steps - 1)
    return "".join(blocks[min(max(filled - row * steps, 0), steps)] for row in range(height))[::-1]


def scale(height: int) -> list[str]:
    """A label for each row. With an odd height, an even chance is halfway up the middle one."""
    labels = {0: "100%", height // 2: "50%", height - 1: "0%"}
    return [labels.get(row, "") for row in range(height)]
