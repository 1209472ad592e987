"""The text file on the memory card's boot partition, and what root does with it at each boot."""
