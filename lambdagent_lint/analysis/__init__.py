"""Pure functions of the model, shared by the rules and by every interface."""
