"""A mahjong hand's chance of being ready, and of winning, within a number of draws."""
