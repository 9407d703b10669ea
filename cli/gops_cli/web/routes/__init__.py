"""Every address that the server answers. To add one, add a function to a module here."""
