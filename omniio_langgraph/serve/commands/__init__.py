"""One module for each `omniio` command. Each has `main(arguments) -> exit status`."""
