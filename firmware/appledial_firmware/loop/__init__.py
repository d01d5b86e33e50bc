"""Joins the logic to the drivers and the link."""
