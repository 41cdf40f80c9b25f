"""Skill folders: what they declare, and how they are loaded and checked."""
