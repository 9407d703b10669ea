# Native only: see the .pxd.
