"""Measurements. Each module runs with `python -m benchmarks.NAME`; docs/performance.md gives results."""
