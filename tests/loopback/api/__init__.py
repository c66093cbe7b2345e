"""What each REST route does. A handler never awaits, so its effect is all or nothing."""
