"""Servers and stand-ins that tests share."""
