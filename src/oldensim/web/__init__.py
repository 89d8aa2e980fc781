"""The web app: a JSON API on loopback, and the page that uses it."""
