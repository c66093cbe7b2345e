"""What players read in races, the daily deal and practice."""
