"""The study of operational selection rules: PFI, KL, DKL and GDI, with ML and EAP."""
