"""What players read, put together from the catalogues in `assets/locales`."""
