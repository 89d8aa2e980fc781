"""Finding dice under which a script gives what the real game showed."""
