"""From HTML and CSS to a page that is laid out, checked and drawn."""
