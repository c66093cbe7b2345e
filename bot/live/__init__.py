"""What anything in progress needs: a table, a race, a tournament or a party."""
