"""What can be asked of hands: shanten, acceptance, explanations and censuses."""
