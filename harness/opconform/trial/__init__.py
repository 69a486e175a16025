"""Takes one sample on one target to one result: request, response, comparison and verdict."""
