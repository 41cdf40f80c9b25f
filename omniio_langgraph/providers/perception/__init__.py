"""Who sees, hears and reads: the host model where it can, else a local one."""
