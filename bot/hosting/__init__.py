"""The running process: start, stop, health and logs."""
