"""The harder tier: jobs such as a professional is paid for, with checks by code on what is delivered."""
