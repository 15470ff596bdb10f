"""The `wayword` command. It only parses and prints, and imports what a command needs late."""
