"""What players read about a party."""
