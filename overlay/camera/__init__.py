"""The camera in the show. The service has only `camera.py`; the rest runs in its worker."""
