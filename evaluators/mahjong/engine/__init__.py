"""The two shanten engines: look-up tables, and a dynamic program for what tables cannot hold."""
