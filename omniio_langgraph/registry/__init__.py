"""The paper's fourth layer: asset records and the workspace that holds them."""
