"""What is said about a game. All of it is public, and none of it decides anything."""
