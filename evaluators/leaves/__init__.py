"""Rack leaves."""
