"""Finding a user's plug-in, and telling when their code has changed."""
