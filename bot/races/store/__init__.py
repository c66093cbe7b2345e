"""Races, duels, daily deals and practices, and the attempts that members make at them."""
