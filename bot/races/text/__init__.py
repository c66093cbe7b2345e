"""What players read in races and in the daily deal."""
