"""The one vector layer, in C. `_kernel` picks the version for this processor."""
