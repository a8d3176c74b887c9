"""What happens unasked: clocks, the computer's turns, clean-up."""
