"""Runs the stages as durable jobs, in a local process or under Celery."""
