"""How phones and other browsers reach the table: its address, its Wi-Fi, and the host's key."""
