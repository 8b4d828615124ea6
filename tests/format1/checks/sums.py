def total(extra):
    return {"total": 2 + int(extra)}
