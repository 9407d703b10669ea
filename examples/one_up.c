/* A bot in C. Try: cc -o one_up examples/one_up.c && gops match cmd:./one_up normal
   It bids one above the stake. If it cannot, it throws its lowest card. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long choose(char *numbers) {
    long prize = strtol(numbers, &numbers, 10);
    long pot = strtol(numbers, &numbers, 10);
    long lowest = strtol(numbers, &numbers, 10);
    for (long card = lowest; card; card = strtol(numbers, &numbers, 10)) {
        if (card > prize + pot) return card;
    }
    return lowest;
}

int main(void) {
    char line[256];
    while (fgets(line, sizeof line, stdin)) {
        if (strncmp(line, "gops ", 5) == 0) puts("ready");
        if (strncmp(line, "bid ", 4) == 0) printf("%ld\n", choose(line + 4));
        fflush(stdout); /* Or the answer would wait in a buffer. */
    }
    return 0;
}
