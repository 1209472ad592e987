"""The table as values (game, box and settings), and the commands that change it. No I/O."""
