"""The trainer and the table as a person meets them: on a Textual screen, or line by line."""
