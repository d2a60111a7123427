"""The model as plain data, in the native format."""
