"""The subcommands of `opconform`, a module each."""
