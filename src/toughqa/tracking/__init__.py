"""The only package that imports MLflow. Files are the source of truth, and MLflow gets a copy."""

import os

# MLflow reads both on import. Job execution starts heavy workers that the UI does not need.
os.environ.setdefault("MLFLOW_DISABLE_TELEMETRY", "true")
os.environ.setdefault("MLFLOW_SERVER_ENABLE_JOB_EXECUTION", "false")
