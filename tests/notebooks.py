import json


def notebook(*cells, **form):
    """The JSON of a notebook. A cell that is not a mapping is the source of a code cell."""
    listed = [cell if isinstance(cell, dict) else {"cell_type": "code", "source": cell} for cell in cells]
    return json.dumps({"cells": listed}, **form)
