"""What the server and the workers share: records, settings, text rules, storage and jobs."""
