"""The records that the other folders pass around: samples, programs, results and the registry.

Nothing here reads YAML or makes arrays.
"""
