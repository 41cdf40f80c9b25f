"""Charts, diagrams, formulae, icons and QR codes, drawn for the canvas and for documents."""
