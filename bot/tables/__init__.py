"""Tables, races and tournaments in progress: their queues, their timers and their recovery."""
