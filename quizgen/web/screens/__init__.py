"""The pages, a module for each part of the app. Their HTML is in `../pages`."""
