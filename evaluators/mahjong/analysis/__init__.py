"""What can be asked of mahjong hands: shanten, acceptance, explanations and censuses."""
