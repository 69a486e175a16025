"""The bundled ops, with a folder for each family."""
