"""Drawing, screening and storing exam variants."""
