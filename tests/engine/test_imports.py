import subprocess
import sys


def test_importing_gops_and_playing_loads_nothing_heavy():
    program = (
        "import sys, gops\n"
        "gops.create_bot('normal').bid(gops.Game().view(0), gops.Rng())\n"
        "print(*sys.modules)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert "gops._core" in loaded
    assert not loaded & {"scipy", "textual", "numpy", "rich", "click", "gops_cli"}


def test_the_subpackages_load_on_first_use():
    program = (
        "import gops\n"
        "gops.solver.solve, gops.arena.match, gops.envs.BatchEnv\n"
        "assert not hasattr(gops, 'nothing')"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_bots_process_starts_without_the_solver():
    program = "import sys, gops.runners.worker_main; assert 'gops.solver' not in sys.modules"
    subprocess.run([sys.executable, "-c", program], check=True)
