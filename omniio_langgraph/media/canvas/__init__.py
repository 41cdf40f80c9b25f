"""Design: themes, fonts and typesetting, and the cards, charts and pages made with them."""
