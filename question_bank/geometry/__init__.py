"""The pinhole camera and optical flow."""
