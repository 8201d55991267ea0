"""Running chunks of trials on threads, executors and clusters."""
