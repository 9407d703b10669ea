/* The kernel that kernel.h describes, in the vector operations of the file that includes this.
 *
 * That file defines KERNEL, NAME, ENTRY and INLINE, and two kinds of vector:
 *   - `vec` has WIDTH floats, and comparing two gives a `mask`;
 *   - `bytes` has BYTE_WIDTH signed bytes, and comparing two gives `flags`.
 * `load_nearby` takes its lanes from the next WIDTH floats. `look_up` takes each place modulo
 * WINDOW, which is at least LANES, and may read a table of 2 * LANES floats whatever the places.
 * portable.c spells out what each operation does. */

#include <string.h>

#include "dense.h"
#include "draws.h"
#include "entries.h"
#include "leads.h"
#include "rollouts.h"
#include "simple_bots.h"
#include "simplex.h"

const Kernel KERNEL = {
    NAME, solve_games, queue_games, average_games, read_margins, dense,
    draw_shuffle, draw_guess, play_bids, play_habits, play_simply,
};
