"""How long each phase of a round lasts."""

from gops_cli.terminal.scene import Phase, Scene

SECONDS = {Phase.DEAL: 0.3, Phase.LAY: 0.3, Phase.TURN: 0.3, Phase.SHOW: 0.8, Phase.AWARD: 0.45}


def is_moving(scene: Scene) -> bool:
    sliding = any(slid < 1 for slid in scene.laid.values())
    return scene.phase in SECONDS or sliding or any(scene.seen["countdowns"])


def move(scene: Scene, seconds: float, animated: bool, skipping: bool) -> bool:
    """Let time pass. Says whether all that moves in this phase has arrived."""
    hurry = skipping or not animated
    for seat, slid in scene.laid.items():
        scene.laid[seat] = 1 if hurry else min(1, slid + seconds / SECONDS[Phase.LAY])
    if scene.phase == Phase.LAY:
        return all(slid == 1 for slid in scene.laid.values())
    if scene.phase not in SECONDS:
        return False
    if scene.phase == Phase.SHOW and not scene.rules.open_discards:
        hurry = skipping  # This is the only sight of these bids.
    scene.progress = 1 if hurry else min(1, scene.progress + seconds / SECONDS[scene.phase])
    return scene.progress == 1
