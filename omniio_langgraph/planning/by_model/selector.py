def select_by_model(*a):
    raise NotImplementedError
