//! What Total Annihilation's loaders make of a game folder: definitions and findings.
