"""Races and daily deals, and the attempts that members make at them."""
