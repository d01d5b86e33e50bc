"""The pins, the panel and the Pi, through gpiozero and luma."""
