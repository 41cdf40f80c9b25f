def select_by_rules(*a):
    raise NotImplementedError
