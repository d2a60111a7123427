"""Pictures and tables of pipelines: their shape, bounds, costs and findings."""
