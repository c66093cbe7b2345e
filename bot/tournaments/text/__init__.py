"""What players read about a tournament."""
