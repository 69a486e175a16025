"""The bundled suite: case files, in the families of the references."""
