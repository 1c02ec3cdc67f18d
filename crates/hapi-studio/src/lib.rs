//! A local site that shows a Total Annihilation game folder, its layers and its problems.
